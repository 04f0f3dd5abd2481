"""Edits to an object that leave the original alone, and the JSON Patch between the two.

Only the maps and lists on the way to an edit are copied. Everything else stays shared with the
original, which lets `json_patch` skip it by identity.
"""

from typing import Any, Final

from webhook.fields import Object, Path, get
from webhook.pacing import count_memory, count_work

_ABSENT: Final[Any] = object()
_USUAL_POINTER: Final = 256
# A pointer is held again in the patch's JSON, in its base64 and in the answer.
_COPIES_OF_A_POINTER: Final = 6


class Editor:
    def __init__(self, original: Object) -> None:
        self.object = dict(original)
        # For each value that was moved or copied, where the author wrote it.
        self.origins: dict[Path, Path] = {}
        # Where it has set or removed a value, even if that was rolled back.
        self.touched: list[Path] = []
        self._copies: dict[int, Any] = {}
        self._undo: list[tuple[Any, Any, Any]] = []

    def get(self, path: Path) -> Any:
        return get(self.object, path)

    def can_set(self, path: Path) -> bool:
        """False if setting `path` would have to overwrite something of another type on the way."""
        value: Any = self.object
        for step in path:
            if type(step) is int:
                if type(value) is not list or step >= len(value):
                    return False
                value = value[step]
            elif type(value) is dict:
                value = value.get(step)
            elif value is not None:
                return False
        return True

    def set(self, path: Path, value: Any, origin: Path | None = None) -> None:
        """Set a value, making the maps above it. Does nothing where `can_set` is false."""
        if not self.can_set(path):
            return
        self.touched.append(path)
        self._write(self._open(path[:-1]), path[-1], value)
        if origin is not None:
            self._write(self.origins, path, self.origins.get(origin, origin))

    def remove(self, path: Path, up_to: Path | None = None) -> None:
        """Remove a key if it is there, then each map below `up_to` that is left empty."""
        above = path[:-1]
        parent = get(self.object, above)
        if type(parent) is dict and path[-1] in parent:
            self.touched.append(path)
            parent = self._open(above)
            self._undo.append((parent, path[-1], parent.pop(path[-1])))
        if up_to is not None and len(above) > len(up_to) and not parent:
            self.remove(above, up_to)

    def checkpoint(self) -> int:
        """A mark for `roll_back`. It is 0 while nothing has been edited."""
        return len(self._undo)

    def roll_back(self, checkpoint: int) -> None:
        while len(self._undo) > checkpoint:
            count_work(1)
            parent, key, value = self._undo.pop()
            # Each pod set's repairs may be undone in turn, and each would leave a copy of the list of all.
            self._copies.pop(id(parent.get(key) if type(parent) is dict else parent[key]), None)
            if value is _ABSENT:
                del parent[key]
            else:
                parent[key] = value

    def _open(self, path: Path) -> Any:
        """Our own copy of the map or list at `path`."""
        count_work(len(path))
        parent: Any = self.object
        for step in path:
            child = parent.get(step, _ABSENT) if type(parent) is dict else parent[step]
            if id(child) not in self._copies:
                self._undo.append((parent, step, child))
                child = parent[step] = {} if child is None or child is _ABSENT else child.copy()
                self._copies[id(child)] = child
            parent = child
        return parent

    def _write(self, parent: Any, key: Any, value: Any) -> None:
        self._undo.append((parent, key, parent.get(key, _ABSENT) if type(parent) is dict else parent[key]))
        parent[key] = value


def json_patch(before: Any, after: Any, pointer: str = "") -> list[Object]:
    """The RFC 6902 operations that turn `before` into `after`, in an order that ignores key order."""
    patch: list[Object] = []
    _add_changes(patch, before, after, pointer)
    return patch


def _add_changes(patch: list[Object], before: Any, after: Any, pointer: str) -> None:
    if type(before) is dict and type(after) is dict:
        changed = _changed_keys(before, after)
        if len(pointer) > _USUAL_POINTER:
            count_memory(len(changed) * len(pointer) * _COPIES_OF_A_POINTER)
        for key in changed:
            step = key.replace("~", "~0").replace("/", "~1") if "/" in key or "~" in key else key
            path = f"{pointer}/{step}"
            if key not in after:
                patch.append({"op": "remove", "path": path})
            elif key not in before:
                patch.append({"op": "add", "path": path, "value": after[key]})
            else:
                _add_changes(patch, before[key], after[key], path)
    elif type(before) is list and type(after) is list and len(before) == len(after):
        for index, new in enumerate(after):
            if before[index] is not new:
                count_work(10)
                _add_changes(patch, before[index], new, f"{pointer}/{index}")
    elif type(before) is not type(after) or before != after:
        patch.append({"op": "replace", "path": pointer, "value": after})


def _changed_keys(before: dict[Any, Any], after: dict[Any, Any]) -> list[Any]:
    changed, kept = [], len(after)
    for key, value in after.items():
        if (earlier := before.get(key, _ABSENT)) is not value:
            changed.append(key)
            kept -= earlier is _ABSENT
    if kept < len(before):
        changed += before.keys() - after.keys()
    changed.sort()
    return changed
