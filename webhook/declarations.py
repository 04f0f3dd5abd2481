"""Turns a registry, which is a list of modules, into what those modules declare."""

from collections.abc import Iterable
from importlib import import_module
from typing import TypeVar

Declaration = TypeVar("Declaration")


def declared_in(package: str, modules: Iterable[str], of: type[Declaration]) -> tuple[Declaration, ...]:
    """In the order of the modules, and then of their lines. One that is imported too counts once."""
    values = [value for name in modules for value in vars(import_module(f"{package}.{name}")).values()]
    return tuple({id(value): value for value in values if isinstance(value, of)}.values())
