"""What a user may not see, in their words and in one line."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from webhook.catalog import QUEUES, SCHEDULERS, SOURCES
from webhook.catalog.snapshot import Snapshot
from webhook.cli.terminal import say
from webhook.faults.fault import Gate
from webhook.view.device_plugins import DEVICE_PLUGINS
from webhook.view.nodes import NODES
from webhook.view.rights import RBAC

if TYPE_CHECKING:
    from webhook.cluster.sight import Sight

OTHER_NAMESPACES = "other namespaces"
SETTINGS = "muster's installed settings"

_MOST = 5
# Such as Secrets, volumes, runtimes and priority classes.
_LESSER = "some objects that jobs refer to"
_QUEUE_GROUPS = {source.group for system in QUEUES for source in system.sources}
_QUEUE_GROUPS |= {source.group for system in SCHEDULERS for source in system.sources}
_WORDS = {source.name: _LESSER for source in SOURCES} | {
    "nodes": "nodes",
    "resourcequotas": "quotas",
    "limitranges": "quotas",
    "pods/log": "logs",
}
_WORDS |= {
    f"{kind.resource}.{kind.group}": f"{system.title} {kind.resource}"
    for system in SCHEDULERS
    for kind in system.kinds
}
# What these show never decides why a job waits.
_OF_GUESSES = {source.name for source in (DEVICE_PLUGINS, *RBAC)}
# The most telling first.
_ORDER = ("pods", "events", "logs", "jobs", "nodes", OTHER_NAMESPACES, "queues", "quotas")
_GATES = {"nodes": Gate.PLACEMENT, "queues": Gate.QUEUE, "quotas": Gate.ADMISSION}


def in_words(names: Iterable[str]) -> str:
    """`names` are those of resources, as in `unseen`."""
    words = sorted(set(map(_word_for, names)), key=_rank)
    if len(words) > _MOST:
        words[_MOST - 1 :] = [f"{len(words) - _MOST + 1} other kinds"]
    return _joined(words, "or")


def bearing_on(gates: Collection[Gate], sources: Iterable[str]) -> list[str]:
    """The sources of the view that could tell more of a job that has yet to pass these gates."""
    # Once its pods have nodes, the kubelet says itself what they lack.
    is_early = any(gate is not Gate.STARTUP for gate in gates)
    by_gate = {name: _GATES.get(_word_for(name)) for name in sources if name not in _OF_GUESSES}
    return [name for name, gate in by_gate.items() if (gate in gates if gate else is_early)]


def namespaces(names: Sequence[str]) -> str:
    if len(names) > _MOST:
        return f"{len(names)} namespaces"
    return f"namespace{'s' * (len(names) > 1)} {_joined(names, 'and')}"


def left_out(sight: "Sight") -> str:
    """The workloads that a list lacks. Nothing if it is whole."""
    if not sight.is_narrowed:
        return f"You may not list {in_words(sight.hidden)}." if sight.hidden else ""
    there = f" There you may not list {in_words(sight.hidden)}." if sight.hidden else ""
    return f"You may not list {OTHER_NAMESPACES}, so this covers only {namespaces(sight.namespaces)}.{there}"


def no_workloads(sight: "Sight") -> str:
    place = namespaces(sight.namespaces)
    if sight.namespace:
        return f"You may not list any workloads in {place}."
    return f"You may not list workloads across namespaces, or in {place}. Name one of yours with -n."


def closed_in(snapshot: Snapshot, names: Iterable[str]) -> list[str]:
    """The namespaces of whose jobs it tells nothing, since it has neither their objects nor the nodes."""
    if NODES.name not in snapshot.unreadable:
        return []
    return [name for name in names if set(_unread_in(snapshot, name)) >= _installed_in_namespaces(snapshot)]


def say_unread(snapshot: Snapshot, names: Iterable[str]) -> bool:
    """What it lacks that bears on the jobs of these namespaces. False if nothing."""
    unread = [source for name in names for source in _unread_in(snapshot, name)]
    if unread:
        say(f"You may not list {in_words(unread)}, so what needs them is left out.", err=True)
    return bool(unread)


def _unread_in(snapshot: Snapshot, namespace: str) -> list[str]:
    elsewhere = [source for source, scopes in snapshot.only_in.items() if namespace not in scopes]
    return snapshot.unreadable + elsewhere


def _installed_in_namespaces(snapshot: Snapshot) -> set[str]:
    return {each.name for each in SOURCES if each.namespaced and snapshot.installed.get(each.name, True)}


def _word_for(name: str) -> str:
    resource, _, group = name.partition(".")
    if name.endswith(OTHER_NAMESPACES):
        return OTHER_NAMESPACES
    return "queues" if group in _QUEUE_GROUPS else _WORDS.get(name, resource)


def _rank(word: str) -> tuple[int, bool, str]:
    return _ORDER.index(word) if word in _ORDER else len(_ORDER), word in (_LESSER, SETTINGS), word


def _joined(words: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
