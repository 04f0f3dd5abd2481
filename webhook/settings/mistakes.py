"""What breaks the schema, in the words of someone who wrote YAML."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from fastjsonschema import JsonSchemaValueException

from webhook.fields import Object, brief, get, quoted
from webhook.resources import amounts, names

_TYPES = {
    "object": "a map",
    "array": "a list",
    "boolean": "true or false",
    "string": "text",
    "integer": "a whole number, 0 or more",
}


def describe(error: JsonSchemaValueException, document: Any) -> str:
    where = str(error.name).removeprefix("data").removeprefix(".") or "settings"
    if where.startswith("houseRules[") and (rule := get(document, ("houseRules", int(error.path[2]), "id"))):
        where = where.replace("]", f"] ({brief(rule)})", 1)
    schema, value = error.definition or {}, error.value
    if "properties" in schema and (value is None or isinstance(value, dict)):
        return _key_mistake(where, schema, value or {})
    if error.rule == "anyOf":
        return f"{where}: {quantity_mistake(value)}"
    return _value_mistake(where, schema, value)


def quantity_mistake(written: Object, also: tuple[str, ...] = ()) -> str:
    """Empty if each entry is a resource and a quantity."""
    sizes = amounts.read(written)
    for resource, value in written.items():
        if resource not in sizes or not (names.is_valid(resource) or resource in also):
            return f"{quoted(resource)}: {quoted(value)} is not a resource and quantity"
    return ""


def hint(written: object, known: Collection[str]) -> str:
    near = get_close_matches(str(written), known, n=1)
    return f"did you mean {near[0]}?" if near else f"known: {', '.join(known)}"


def _key_mistake(where: str, schema: Object, written: Object) -> str:
    known = schema["properties"]
    for key in written:
        if key not in known:
            return f"{where}: unknown key {quoted(key)}; {hint(key, known)}"
    missing = next(key for key in schema["required"] if key not in written)
    return _value_mistake(f"{where}.{missing}", known[missing], None)


def _value_mistake(where: str, schema: Object, value: Any) -> str:
    if "enum" in schema:
        choices = ", ".join(choice for choice in schema["enum"] if isinstance(choice, str))
        return f"{where}: expected one of {choices}, found {quoted(value)}"
    if "minItems" in schema and value in (None, []):
        return f"{where}: list at least one template"
    if "pattern" in schema and value and isinstance(value, str):
        return f"{where}: {quoted(value)} is not {schema['title']}"
    if "type" not in schema:
        return f"{where}: expected {schema['title']}, found nothing"
    expected = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
    return f"{where}: expected {_TYPES[expected]}, found {'nothing' if value is None else quoted(value)}"
