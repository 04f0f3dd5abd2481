"""A read-only snapshot of every source, and how far each can be trusted."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from webhook.view.source import EVERYWHERE, Contents, Coverage, Items, Knowledge, Source

DEFAULT_VERSION = (1, 34)
# Seconds. A healthy watch is heard from each minute, and a control plane restarts within two more.
STALE_AFTER = 180.0


@dataclass(frozen=True, slots=True)
class View:
    version: tuple[int, int] = DEFAULT_VERSION
    # The schedulers whose PodGroup CRD is installed.
    pod_group_apis: frozenset[str] = frozenset()
    # The names of the sources whose objects in the cluster are not read.
    unreadable: frozenset[str] = frozenset()
    # By source name: the contents, and how far each can be trusted.
    _contents: dict[str, Any] = field(default_factory=dict)
    _knowledge: dict[str, Knowledge] = field(default_factory=dict)
    _coverage: dict[str, Coverage] = field(default_factory=dict)
    # The namespaces that have a change which is yet to be shown.
    _behind: Mapping[str, Collection[str]] = field(default_factory=dict)
    # Whether its CRD is installed, where an API server has said.
    _installed: dict[str, bool] = field(default_factory=dict)
    # What the contents were built from, where more may yet be added.
    _items: Mapping[str, Items] = field(default_factory=dict)

    def __getitem__(self, source: Source[Contents]) -> Contents:
        found: Contents = self._contents.get(source.name, source.empty)
        return found

    def knowledge_of(self, source: Source[Any]) -> Knowledge:
        """Files can supply objects of a source that is unreadable in the cluster."""
        if source.name in self._knowledge:
            return self._knowledge[source.name]
        return Knowledge.UNKNOWN if source.name in self.unreadable else Knowledge.PARTIAL

    def shows_all(self, source: Source[Any], namespace: str = "") -> bool:
        """Whether an object that is not in view is known to be absent."""
        is_complete = self._knowledge.get(source.name) is Knowledge.COMPLETE
        is_covered = is_complete and self._coverage[source.name].includes(namespace)
        return is_covered and not self.is_stale(source, namespace)

    def is_stale(self, source: Source[Any], namespace: str) -> bool:
        """Whether a change that concerns this namespace may be missing."""
        is_behind = namespace in self._behind.get(source.name, ())
        return is_behind or self._knowledge.get(source.name) is Knowledge.STALE

    def behind_in(self, namespaces: Mapping[str, Collection[str]]) -> "View":
        return replace(self, _behind=namespaces)

    def is_installed(self, source: Source[Any]) -> bool | None:
        """None if no API server has said, as with files."""
        return self._installed.get(source.name)

    @property
    def is_of_a_server(self) -> bool:
        """Whether it was read from a cluster, now or for a snapshot, and not put together by hand."""
        return bool(self._installed)

    def with_installed(self, installed: Mapping[str, bool]) -> "View":
        return replace(self, _installed={**self._installed, **installed})

    def items_of(self, source: Source[Any]) -> Items:
        return self._items.get(source.name, {})

    def with_items(self, source: Source[Any], items: Items) -> "View":
        view = self.with_contents(source, source.build(items))
        return replace(view, _items={**self._items, source.name: items})

    def with_contents(self, source: Source[Contents], contents: Contents) -> "View":
        return replace(self, _contents={**self._contents, source.name: contents})

    def with_knowledge(
        self, source: Source[Any], knowledge: Knowledge, coverage: Coverage = EVERYWHERE
    ) -> "View":
        view = replace(self, _knowledge={**self._knowledge, source.name: knowledge})
        return replace(view, _coverage={**self._coverage, source.name: coverage})


EMPTY = View()
