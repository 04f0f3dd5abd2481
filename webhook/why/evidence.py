"""What only a live cluster shows. It is asked for piece by piece, since most answers need little of it."""

from datetime import datetime
from typing import NamedTuple, Protocol

from webhook.fields import Object
from webhook.why.pods import Pod


class Listing(NamedTuple):
    api_versions: tuple[str, ...]
    resource: str


EVENTS = Listing(("v1",), "events")
QUOTAS = Listing(("v1",), "resourcequotas")


class Evidence(Protocol):
    """None stands for what may not be read, and a namespace of "" for all of them."""

    now: datetime
    # The taints that nodes have for the time being, such as while they are cordoned, by node.
    passing_taints: dict[str, list[Object]]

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
