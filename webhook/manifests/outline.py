"""A document without its tree of nodes, which takes most of the time to read and is needed only to rewrite.

Only plain documents are read so. One with an alias, a merge key, a tag or a mistake is left to `tree`.
"""

from typing import Any

from webhook.manifests.tree import Shape, YamlNode

_SHAPES: dict[type, Shape] = {dict: Shape.MAP, list: Shape.LIST}


class NotPlain(Exception):
    pass


class Outline(YamlNode):
    """A root that has `start_of` and `with_children` in place of children."""

    def __init__(self, text: str, start: int, end: int, value: Any) -> None:
        super().__init__(_SHAPES.get(type(value), Shape.SCALAR), start, end, value)
        self._text = text


def has(value: Any, step: str | int) -> bool:
    if type(value) is list:
        return isinstance(step, int) and step < len(value)
    return type(value) is dict and step in value
