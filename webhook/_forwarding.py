"""Serves the table in `_old_paths`, so that a program written for an earlier release still runs."""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec
from operator import attrgetter
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, TypeVar

from webhook._old_paths import ATTRIBUTES, NAMES, PARAMETERS

Class = TypeVar("Class", bound=type)

_PACKAGE = "webhook."


class MovedModules:
    """The last finder on `sys.meta_path`, so it is asked only for a module that has no file."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_moved = name.startswith(_PACKAGE) and name.removeprefix(_PACKAGE) in NAMES
        return ModuleSpec(name, self) if is_moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        places = dict(NAMES[module.__name__.removeprefix(_PACKAGE)])
        if rest := places.pop("*", None):
            names = [name for name in vars(import_module(_PACKAGE + rest)) if not name.startswith("_")]
            places = dict.fromkeys(names, rest) | places
        for name, place in places.items():
            setattr(module, name, _find(place, name))


def serve_old_names(module: str) -> None:
    """For a module that is still there, but has lost some of its names."""
    places, namespace = NAMES.get(module.removeprefix(_PACKAGE), {}), vars(sys.modules[module])

    def find(name: str) -> Any:
        if name in places:
            return _find(places[name], name)
        if f"{module}.{name}".removeprefix(_PACKAGE) in NAMES:
            return import_module(f"{module}.{name}")
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    namespace["__all__"] = [*(name for name in namespace if not name.startswith("_")), *places]
    namespace["__getattr__"] = find


def with_old_attributes(cls: Class) -> Class:
    """As a decorator it would keep mypyc from compiling the class, so some modules call it at their end."""
    for name, place in ATTRIBUTES[cls.__name__].items():
        setattr(cls, name, _computed(place) if ":" in place else _alias(place))
    return cls


def with_old_parameters(function: Callable[..., Any]) -> Callable[..., Any]:
    if not isinstance(function, FunctionType):
        # It is compiled, and may have no signature.
        return _renaming(function, {old: new for new, old in PARAMETERS.items()})
    signature = inspect.signature(function)
    new_names = {old: new for new, old in PARAMETERS.items() if new in signature.parameters}
    if not new_names:
        return function
    call = _renaming(function, new_names)
    old = [each.replace(name=PARAMETERS.get(name, name)) for name, each in signature.parameters.items()]
    vars(call)["__signature__"] = signature.replace(parameters=old)
    return call


def _renaming(function: Callable[..., Any], new_names: dict[str, str]) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: Any, **keywords: Any) -> Any:
        return function(*args, **{new_names.get(name, name): value for name, value in keywords.items()})

    return call


def _find(place: str, name: str = "") -> Any:
    module, _, new_name = place.partition(":")
    found = attrgetter(new_name or name)(import_module(_PACKAGE + module))
    return with_old_parameters(found) if isinstance(found, FunctionType | BuiltinFunctionType) else found


def _computed(place: str) -> property:
    return property(lambda self: _find(place)(self))


def _alias(place: str) -> property:
    """A dotted place is a field of a named tuple."""
    name, _, part = place.partition(".")

    def assign(self: object, value: object) -> None:
        setattr(self, name, getattr(self, name)._replace(**{part: value}) if part else value)

    return property(attrgetter(place), assign)
