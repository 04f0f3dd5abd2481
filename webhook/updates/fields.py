"""The `fieldsV1` of several entries of managedFields as one tree, so that a look-up tries none in turn."""

from typing import Any

from webhook.fields import as_map


class Fields:
    def __init__(self, trees: list[Any]) -> None:
        self._trees = trees
        # Some entry lists the field, and nothing within it.
        self.is_whole = {} in trees
        self._merged: dict[str, list[Any]] | None = None
        self._children: dict[str, Fields] = {}

    def child(self, key: str) -> "Fields | None":
        """None if no entry lists it."""
        if key not in self._children and (trees := self._below(key)):
            self._children[key] = Fields(trees)
        return self._children.get(key)

    def _below(self, key: str) -> list[Any]:
        if len(self._trees) == 1:
            tree = as_map(self._trees[0]).get(key)
            return [] if tree is None else [tree]
        if self._merged is None:
            self._merged = {}
            for each in self._trees:
                for name, tree in as_map(each).items():
                    if tree is not None:
                        self._merged.setdefault(name, []).append(tree)
        return self._merged.get(key, [])
