"""A view made from objects."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from webhook.catalog import KNOWN
from webhook.fields import Object, group_kind, name_of, namespace_of
from webhook.view import View
from webhook.view.source import Key, Knowledge


def view_of(
    objects: Iterable[Object], base: View, default_namespace: str = "default", merge: bool = False
) -> View:
    """`base` with its sources read from `objects`. Of two objects with one name, the later counts.

    With `merge` they count beside those of `base`, and not in their place.
    """
    items: dict[tuple[str, str], dict[Key, Any]] = defaultdict(dict)
    for obj in objects:
        if source := KNOWN.sources.get(group_kind(obj)):
            namespace = (namespace_of(obj) or default_namespace) if source.namespaced else ""
            items[source.group, source.kind][namespace, name_of(obj)] = source.keep(obj)
    view = base
    for kind, found in items.items():
        source = KNOWN.sources[kind]
        if merge:
            stored = base.items_of(source)
            if source.applied:
                found |= {
                    key: source.applied(stored[key], found[key]) for key in found.keys() & stored.keys()
                }
            found = {**stored, **found}
        # What a source has no use for, it keeps as None.
        view = view.with_items(source, {key: kept for key, kept in found.items() if kept is not None})
        if not merge or base.knowledge_of(source) is Knowledge.UNKNOWN:
            view = view.with_knowledge(source, Knowledge.PARTIAL)
    return view
