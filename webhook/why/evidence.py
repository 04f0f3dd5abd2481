"""What only a live cluster shows. It is asked for piece by piece, since most answers need little of it."""

from datetime import datetime
from typing import Any, NamedTuple, Protocol

from webhook.fields import Object
from webhook.why.pods import Owner, Pod


class Listing(NamedTuple):
    api_versions: tuple[str, ...]
    resource: str


EVENTS = Listing(("v1",), "events")
# The component from which muster's own Events come.
REPORTER = "muster"
QUOTAS = Listing(("v1",), "resourcequotas")


class Evidence(Protocol):
    """None stands for what may not be read, and a namespace of "" for all of them."""

    now: datetime
    # Where cases keep what more than one of them works out.
    memory: dict[object, Any]

    @property
    def passing_taints(self) -> dict[str, list[Object]]:
        """Those that nodes have for the time being, such as while they are cordoned, by node."""

    def node(self, name: str) -> Object | None:
        """Empty if there is no such node."""

    def config_map(self, namespace: str, name: str) -> Object | None:
        """Empty if there is none."""

    def log(self, pod: Pod, container: str, is_previous: bool) -> str | None:
        """The end of it, with the time before each line."""

    def lineage(self, namespace: str, owner: Owner | None) -> list[Owner]:
        """An owner, its owner, and so on up."""

    def stored(self, namespace: str, owner: Owner) -> Object | None: ...

    def objects(self, listing: Listing, namespace: str) -> list[Object] | None: ...

    def pods(self, namespace: str) -> list[Pod] | None: ...

    def pods_of(self, namespace: str, uid: str) -> list[Pod] | None:
        """Those that an object owns, however indirectly. Of a pod, itself too."""

    def events_of(self, namespace: str, uid: str) -> list[Object] | None:
        """Those of an object and of all that it owns."""

    def objects_of(self, listing: Listing, namespace: str, uid: str) -> list[Object] | None:
        """Those that an object owns, however indirectly."""

    def pods_on(self, nodes: list[str]) -> list[Pod] | None:
        """All that take up room on them."""

    def unplaced(self) -> list[Pod] | None:
        """Those of every namespace that have no node."""
