"""Thousands of objects repeat the same few values, so these keep one copy of each."""

from functools import lru_cache
from sys import intern
from typing import Any

from webhook.fields import Object, as_text, labels_of
from webhook.resources import amounts


@lru_cache(maxsize=256)
def interned(value: Any) -> Any:
    return value


def interned_labels(obj: Object) -> dict[str, str]:
    return {intern(key): intern(as_text(value)) for key, value in labels_of(obj).items()}


def interned_amounts(resource_list: Any) -> amounts.Amounts:
    return {intern(name): interned(size) for name, size in amounts.read(resource_list).items()}
