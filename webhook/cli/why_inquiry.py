"""Reads a cluster for `muster why`, and has the engine diagnose what it finds."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from webhook import engine
from webhook.catalog.snapshot import view_in
from webhook.cli import options, unseen
from webhook.cli.terminal import EXIT_FINDINGS, EXIT_UNREADABLE, Failure
from webhook.cluster import discovery
from webhook.cluster.api import Api
from webhook.cluster.evidence import LiveEvidence
from webhook.cluster.sight import Sight
from webhook.cluster.workloads import Workloads
from webhook.faults.causes import Diagnosis, Verdict
from webhook.faults.fault import Gate
from webhook.fields import Object, name_of, namespace_of, printable
from webhook.view.namespaces import NAMESPACES

STARTED = (Verdict.RUNNING, Verdict.FINISHED)


class Answer(NamedTuple):
    found: list[tuple[Object, Diagnosis]]
    # All that the user may not see, and the part of it that could have told more of these workloads.
    unseen: list[str]
    missed: list[str]

    @property
    def failures(self) -> list[str]:
        return [str(failure) for _, diagnosis in self.found for failure in diagnosis.failures]

    @property
    def footnote(self) -> str:
        return f"\n\nYou may not see {printable(unseen.in_words(self.missed))}." if self.missed else ""

    @property
    def status(self) -> int:
        is_blocked = any(diagnosis.verdict is Verdict.BLOCKED for _, diagnosis in self.found)
        return EXIT_UNREADABLE if self.failures else EXIT_FINDINGS if is_blocked else 0


class Inquiry:
    """One look at the cluster, which is read no more than once."""

    def __init__(self, api: Api, config: Path | None, namespace: str) -> None:
        """A `namespace` of "" is all of them."""
        sight = self.sight = Sight(api, namespace)
        self._unread: list[str] = []
        # Most of the time goes on the nodes and the pods, so they are read side by side.
        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(discovery.read_snapshot, api, *sight.namespaces, only_there=bool(namespace))
            self._settings, _ = options.settings_for(
                api, config, lambda: self._unread.append(unseen.SETTINGS)
            )
            self._evidence = LiveEvidence(api, lambda: reading.result().nodes())
            if namespace:
                self._evidence.pods(namespace)
        self._view = view_in(reading.result())
        self._unread += self._view.unreadable
        if namespace and self._view[NAMESPACES] and namespace not in self._view[NAMESPACES]:
            raise Failure(f"there is no namespace called {namespace}")
        self.workloads = Workloads(api, self._settings, self._evidence, sight)

    def about(self, obj: Object) -> Answer:
        obj = self.workloads.standing_for(obj)
        diagnosis, broken = self._diagnose(obj), engine.broken_house_rules(obj, self._settings, self._view)
        diagnosis.broken_rules = broken.findings
        diagnosis.failures += broken.failures
        return self._answer([(obj, diagnosis)])

    def about_all(self) -> Answer:
        """Those that have not started."""
        objects = sorted(self.workloads.all(), key=lambda obj: (namespace_of(obj), obj["kind"], name_of(obj)))
        found = [(obj, self._diagnose(obj)) for obj in objects]
        return self._answer([pair for pair in found if pair[1].verdict not in STARTED])

    def _diagnose(self, obj: Object) -> Diagnosis:
        return engine.diagnose(obj, self._evidence, self._settings, self._view)

    def _answer(self, found: list[tuple[Object, Diagnosis]]) -> Answer:
        held = [diagnosis for _, diagnosis in found if diagnosis.verdict not in STARTED]
        ahead = {gate for diagnosis in held for gate in Gate if gate not in diagnosis.passed}
        # The evidence is read only when an answer asks for it.
        missed = [*self._evidence.unseen, *unseen.bearing_on(ahead, self._unread)]
        everything = {*self._evidence.unseen, *self._unread, *self.sight.hidden}
        if self.sight.is_narrowed:
            everything.add(unseen.OTHER_NAMESPACES)
        return Answer(found, sorted(everything), missed if found else [])
