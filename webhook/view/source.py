"""How a kind of cluster object is declared as a source of the view."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from webhook.fields import Object

# Namespace and name.
Key = tuple[str, str]
Items = Mapping[Key, Any]
Contents = TypeVar("Contents")


class Knowledge(Enum):
    """How far the view can be trusted about one source."""

    # It is not read, or may not be.
    UNKNOWN = auto()
    # The objects in view exist, and there may be others. So it is with files.
    PARTIAL = auto()
    # What is not in view does not exist. That is also true of a CRD that is not installed.
    COMPLETE = auto()
    # The API server has been out of reach for minutes.
    STALE = auto()


class Coverage(NamedTuple):
    """The namespaces in which a source is complete."""

    # None is all of them.
    only: frozenset[str] | None = None
    but: frozenset[str] = frozenset()

    def includes(self, namespace: str) -> bool:
        return namespace not in self.but and (self.only is None or namespace in self.only)


EVERYWHERE = Coverage()


@dataclass(frozen=True, eq=False)
class Source(Generic[Contents]):
    group: str
    # The first that the API server has is read.
    versions: tuple[str, ...]
    kind: str
    resource: str
    _: KW_ONLY
    # Reduces one object to what the rules read of it.
    keep: Callable[[Object], Any]
    # Arranges all that was kept for look-up. A rule gets the result as `view[source]`.
    build: Callable[[Items], Contents]
    # The dotted fields that `keep` reads, which are all that `muster snapshot` prints.
    fields: tuple[str, ...] = ()
    # How the keys start of the labels and annotations that it reads, where `fields` does not have them all.
    metadata_keys: tuple[str, ...] = ()
    # Trims an object further for a snapshot.
    trim: Callable[[Object], Object] | None = None
    # From what was kept of the stored object and of a file's, what applying the file would leave.
    applied: Callable[[Any, Any], Any] | None = None
    namespaced: bool = False
    # Its objects in one namespace bear on the jobs of others.
    concerns_others: bool = False
    # The webhook has no right to read it. The command line does, with its user's.
    command_line_only: bool = False
    # A snapshot leaves out the objects of which `keep` keeps nothing.
    is_sparse: bool = False
    # Every API server has it, so there is no need to ask.
    built_in: bool = False
    # Snapshots and metrics call it by its bare resource, and it is always read whole.
    has_short_name: bool = False

    @cached_property
    def name(self) -> str:
        """In metrics and messages. The group tells one system's `queues` from another's."""
        return f"{self.resource}.{self.group}" if self.group and not self.has_short_name else self.resource

    @cached_property
    def api_versions(self) -> list[str]:
        return [f"{self.group}/{version}".lstrip("/") for version in self.versions]

    @cached_property
    def is_metadata_only(self) -> bool:
        """Whether the API server need send nothing else."""
        return not self.has_short_name and all(each.startswith("metadata.") for each in self.fields)

    @cached_property
    def empty(self) -> Contents:
        return self.build({})


def exists(_obj: Object) -> bool:
    """A `keep` for a source of which only the names matter."""
    return True


def as_kept(items: Items) -> Items:
    """A `build` for a source that is looked up by namespace and name. A copy would only take memory."""
    return items


def by_name(items: Items) -> dict[str, Any]:
    return {name: value for (_, name), value in items.items()}


def by_namespace(items: Items) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for (namespace, name), value in items.items():
        found.setdefault(namespace, {})[name] = value
    return found
