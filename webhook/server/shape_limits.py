"""Limits on an object's shape. No review can be paused within one list, or while its memory is freed."""

from typing import Any

from webhook.fields import Object
from webhook.pacing import count_work

# An object that etcd would store, at 1.5 MiB, has about 35,000 maps at most.
_MOST = 50_000
# As the words of a command, they would fill the 2 MiB that Linux allows.
_MOST_ITEMS = 200_000
# Each entry takes at least `{},`.
SHORTEST_BODY = 3 * _MOST


def excess(obj: Object) -> str:
    """The limit that the object is past, if any."""
    rest = [value for key, value in obj.items() if key != "spec"]
    return _excess([obj.get("spec")], is_spec=True) or _excess(rest, is_spec=False)


def _excess(waiting: list[Any], is_spec: bool) -> str:
    maps = 0
    while waiting:
        value = waiting.pop()
        if type(value) is dict:
            maps += 1
            count_work(1)
            if len(value) > _MOST:
                return f"a map is over the limit of {_MOST:,} keys"
            if is_spec and maps > _MOST:
                return f"it is over the limit of {_MOST:,} maps"
            waiting += value.values()
        elif type(value) is list:
            count_work(1 + len(value))
            if len(value) > _MOST and sum(type(item) is dict for item in value) > _MOST:
                return f"a list is over the limit of {_MOST:,} maps"
            if len(value) > _MOST_ITEMS:
                return f"a list is over the limit of {_MOST_ITEMS:,} items"
            waiting += value
    return ""
