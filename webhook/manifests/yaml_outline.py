"""A YAML document as its value and the places of its keys, without a node for each."""

from typing import Any

import yaml

from webhook.fields import Path
from webhook.manifests import scalars, tree
from webhook.manifests.outline import NotPlain, Outline, has
from webhook.manifests.tree import YamlNode

# In place of a key: a map's next key has yet to come, or what is being filled is a list.
_NO_KEY, _IN_LIST = object(), object()


class _YamlOutline(Outline):
    # For each map and list, by its `id`, where its keys or items start.
    places: dict[int, Any]

    def start_of(self, path: Path) -> int:
        start, value = self.start, self.value
        for step in path:
            if not has(value, step):
                break
            start, value = self.places[id(value)][step], value[step]
        return start

    def with_children(self) -> YamlNode:
        return next(tree.documents(self._text))


def read(text: str) -> list[YamlNode]:
    """Most of a run of `muster check` is spent in this loop, so it calls little."""
    roots: list[Any] = []
    starts: list[int] = []
    # The map or list that is being filled, where its keys or items start, and the key whose value is next.
    filled: Any = roots
    its_places: Any = starts
    key: Any = _IN_LIST
    above: list[tuple[Any, Any, Any]] = []
    places = {}
    for event in tree.events(text):
        kind = type(event)
        if kind is yaml.ScalarEvent:
            value = event.value
            if event.tag:
                raise NotPlain
            if not event.style and value[:1] in scalars.FIRST_OF_OTHER_TYPES:
                value = _resolve(value)
            if key is _NO_KEY:
                key = value if type(value) is str else scalars.as_key(value)
                if key in filled:
                    raise NotPlain
                its_places[key] = event.start_mark.index
                continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            filled, its_places, key = above.pop()
            continue
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if key is _NO_KEY or len(above) == tree.MAX_DEPTH:
                raise NotPlain
            value = {} if kind is yaml.MappingStartEvent else []
        elif kind is yaml.AliasEvent or (kind is yaml.DocumentStartEvent and roots):
            raise NotPlain
        else:
            continue
        if key is _IN_LIST:
            filled.append(value)
            its_places.append(event.start_mark.index)
        else:
            filled[key], key = value, _NO_KEY
        if kind is not yaml.ScalarEvent:
            above.append((filled, its_places, key))
            filled, its_places, key = value, value.copy(), _IN_LIST if type(value) is list else _NO_KEY
            places[id(value)] = its_places
    if not roots:
        raise NotPlain
    root = _YamlOutline(text, starts[0], len(text), roots[0])
    root.places = places
    return [root]


def _resolve(text: str) -> Any:
    if text == "<<":
        raise NotPlain
    try:
        return scalars.resolve(text)
    except ValueError:
        raise NotPlain from None
