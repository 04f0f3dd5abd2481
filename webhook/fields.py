"""Reading and naming the fields of an object that may hold any type anywhere."""

import re
from typing import Any, Final

from webhook.pacing import count_work

Object = dict[str, Any]
Path = tuple[str | int, ...]

_PLAIN_KEY: Final = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,79}")
_LONGEST_QUOTE: Final = 80
_VARIABLE: Final = re.compile(r"\$[A-Za-z_{(]|\{\{|<[A-Za-z_][\w -]*>")


def get(value: Any, path: Path) -> Any:
    """The value at `path`, or None where the path leads nowhere."""
    count_work(1)
    for step in path:
        if type(value) is dict:
            value = value.get(step)
        elif type(value) is list and type(step) is int and step < len(value):
            value = value[step]
        else:
            return None
    return value


def as_map(value: Any) -> Object:
    return value if type(value) is dict else {}


def as_list(value: Any) -> list[Any]:
    if type(value) is not list:
        return []
    count_work(len(value))
    return value


def as_text(value: Any) -> str:
    return value if type(value) is str else ""


def as_int(value: Any) -> int | None:
    return value if type(value) is int else None


def maps_in(value: Any) -> list[Object]:
    """The items of a list that are maps."""
    if type(value) is not list:
        return []
    count_work(len(value))
    return [item for item in value if type(item) is dict]


def only(obj: Object, keys: tuple[str, ...]) -> Object:
    return {key: obj[key] for key in keys if key in obj}


def annotations_of(obj: Object) -> Object:
    metadata = obj.get("metadata")
    found = metadata.get("annotations") if type(metadata) is dict else None
    return found if type(found) is dict else {}


def labels_of(obj: Object) -> Object:
    metadata = obj.get("metadata")
    found = metadata.get("labels") if type(metadata) is dict else None
    return found if type(found) is dict else {}


def name_of(obj: Object) -> str:
    metadata = as_map(obj.get("metadata"))
    return as_text(metadata.get("name")) or as_text(metadata.get("generateName"))


def namespace_of(obj: Object) -> str:
    metadata = obj.get("metadata")
    found = metadata.get("namespace") if type(metadata) is dict else None
    return found if type(found) is str else ""


def group_kind(obj: Object) -> tuple[str, str]:
    """The API group and kind of an object or of an owner reference."""
    version, kind = obj.get("apiVersion"), obj.get("kind")
    return version.rpartition("/")[0] if type(version) is str else "", kind if type(kind) is str else ""


def controller_of(obj: Object) -> Object | None:
    metadata = obj.get("metadata")
    if type(metadata) is dict and "ownerReferences" in metadata:
        for owner in maps_in(metadata["ownerReferences"]):
            if owner.get("controller") is True:
                return owner
    return None


def printable(text: str) -> str:
    """`text` on one line, with control characters spelled out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def brief(value: Any) -> str:
    """A user's value, short and safe enough to stand in a message."""
    count_work(1)
    if isinstance(value, dict):
        return "a map"
    if isinstance(value, list):
        return "a list"
    text = str(value)
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def quoted(value: Any) -> str:
    return f'"{brief(value)}"' if isinstance(value, str) else brief(value)


def looks_unfilled(value: Any) -> bool:
    """Whether a value has a variable that a shell or a template should have replaced, like `$NODES`."""
    return isinstance(value, str) and _VARIABLE.search(value[:_LONGEST_QUOTE]) is not None


def dotted(path: Path) -> str:
    """A path as Kubernetes prints it: `spec.containers[0].resources.limits[nvidia.com/gpu]`."""
    return "".join(map(_step, path)).removeprefix(".")


def _step(step: str | int) -> str:
    return f".{step}" if isinstance(step, str) and _PLAIN_KEY.fullmatch(step) else f"[{brief(step)}]"
