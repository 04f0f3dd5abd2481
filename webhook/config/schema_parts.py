"""The pieces of JSON Schema of which settings are described."""

from collections.abc import Iterable

from webhook.fields import Object


# A map, a list or a flag that is written with no value counts as an empty one.
def map_of(values: Object) -> Object:
    return {"type": ["object", "null"], "additionalProperties": values}


def section(*, required: Iterable[str] = (), **keys: Object) -> Object:
    shape = {"type": "object", "required": [*required]} if required else {"type": ["object", "null"]}
    return shape | {"additionalProperties": False, "properties": keys}


def list_of(items: Object) -> Object:
    return {"type": ["array", "null"], "items": items}


def described(schema: Object, description: str, default: object = None) -> Object:
    """A key at the top of the file, with its row in docs/settings.md."""
    return schema | ({} if default is None else {"default": default}) | {"description": description}


FLAG = {"type": ["boolean", "null"]}
TEXT = {"type": "string", "minLength": 1}
ANY_TEXT = {"type": "string"}
# `anyOf` puts an error at the map, and not at a name that may itself have dots.
QUANTITIES = {"type": ["object", "null"], "anyOf": [map_of({"type": ["string", "number"]})]}
