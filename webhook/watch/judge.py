"""One workload's standing, from the engine's diagnosis and from how it stood before."""

import logging
from collections.abc import Callable

from webhook import engine
from webhook.config import Settings
from webhook.faults.causes import Diagnosis, Verdict
from webhook.faults.findings import RuleFailure
from webhook.fields import Object, annotations_of, get
from webhook.gang.selectors import selects
from webhook.kinds.kind import Kind
from webhook.view import View
from webhook.view.namespaces import NAMESPACES
from webhook.watch.entries import Entry
from webhook.watch.evidence import StoredEvidence
from webhook.watch.standing import Phase, Standing, devices_held, held_by
from webhook.watch.store import Id, Store
from webhook.watch.told import ASIDES, BLOCKED, WAITING
from webhook.why.ending import ended_at, ending, makes_jobs
from webhook.why.pods import Owner, Pod, as_owner
from webhook.why.stamps import created_at, seconds_at

log = logging.getLogger(__name__)

# Is told of a workload that has begun to run: its queue, its devices, and the seconds since its submission.
OnStart = Callable[[str, int, float], None]


class Judge:
    def __init__(
        self, store: Store, settings: Settings, on_start: OnStart, started_at: float, covered: Object
    ) -> None:
        """`covered` selects the namespaces in which the webhook holds workloads to house rules."""
        self._covered = covered
        self._store, self._settings, self._on_start, self._started_at = store, settings, on_start, started_at
        self._listings = {(kind.group, kind.kind): listing for listing, kind in store.kinds.items()}
        self._failed_rules: set[str] = set()

    def top_of(self, namespace: str, uid: str, owner: Owner | None) -> Id:
        """The workload that an object is a part of, or the object itself."""
        for each in self._store.lineage(namespace, owner):
            if (kind := self._kind_of(each)) and not (makes_jobs(kind) or kind.is_pod):
                uid = each.uid
        return namespace, uid

    def _kind_of(self, owner: Owner) -> Kind | None:
        """None too for one that cannot be read, whose parts then stand for themselves."""
        listing = self._listings.get((owner.api_version.rpartition("/")[0], owner.kind))
        return self._store.kinds[listing] if listing and self._store.can_read(listing) else None

    def standing_of(
        self, key: Id, before: Standing | None, evidence: StoredEvidence, view: View
    ) -> Standing | None:
        """None for what is gone, is a part of another, or has never been worth a word."""
        entry = self._store.by_id.get(key)
        if entry is None or self.top_of(*key, entry.owner) != key:
            return None
        if (obj := _object_of(entry)) is None:
            return self._of_a_plain_pod(key, entry.pod, before, evidence) if entry.pod else None
        pods, now = evidence.pods_of(*key) or [], evidence.now.timestamp()
        has_run, maker = bool(before and before.has_run), self._maker_of(key, entry)
        standing = Standing(as_owner(obj), Phase.QUIET, has_run=has_run, maker=maker, judged_at=now)
        if ended := ending(obj):
            standing = standing._replace(idle=devices_held(pods))
            if not ended[0]:
                return standing
            # What finishes between two looks has run, if it did so before muster's eyes.
            if self._is_first_run(obj, before):
                self._observe(obj, self._diagnose(key, obj, evidence, view), pods, now)
            return _started(standing, before, now if before else seconds_at(ended_at(obj)))
        diagnosis = self._diagnose(key, obj, evidence, view)
        standing = standing._replace(broken=self._broken_rules(key, obj, view))
        if diagnosis.is_at_rest or get(obj, ("metadata", "deletionTimestamp")):
            return standing
        standing = self._with_lost_devices(key, standing, obj, before, view)
        if diagnosis.verdict is Verdict.RUNNING:
            if self._is_first_run(obj, before):
                self._observe(obj, diagnosis, pods, now)
            return _started(standing, before, now)
        if diagnosis.is_a_plain_service:
            return standing
        since = self._waits_since(key, obj, before, pods, now)
        return standing._replace(
            phase=Phase.UNSTARTED, held=held_by(diagnosis), since=since, idle=devices_held(pods)
        )

    def _diagnose(self, key: Id, obj: Object, evidence: StoredEvidence, view: View) -> Diagnosis:
        diagnosis = engine.diagnose(obj, evidence, self._settings, view, reader=key[0])
        self._log(key, diagnosis.failures)
        return diagnosis

    def _broken_rules(self, key: Id, obj: Object, view: View) -> tuple[tuple[str, str], ...]:
        # Too little is kept of a Pod, which has no scale subresource to grow by.
        if not self._settings.house_rules or obj["kind"] == "Pod" or not self._covers(key[0], view):
            return ()
        result = engine.broken_house_rules(obj, self._settings, view)
        self._log(key, result.failures)
        return tuple((each.rule, each.message) for each in result.findings)

    def _covers(self, namespace: str, view: View) -> bool:
        labels = view[NAMESPACES].get(namespace, {}) | {"kubernetes.io/metadata.name": namespace}
        return selects(self._covered, labels)

    def _log(self, key: Id, failures: list[RuleFailure]) -> None:
        """A rule that fails is skipped, as at admission: it may fail on all workloads alike."""
        for failure in failures:
            if failure.rule not in self._failed_rules:
                self._failed_rules.add(failure.rule)
                log.error("%s of namespace %s: %s", key[1], key[0], failure)

    def _of_a_plain_pod(
        self, key: Id, pod: Pod, before: Standing | None, evidence: StoredEvidence
    ) -> Standing | None:
        """It runs or has succeeded."""
        if before is None and key not in self._store.told:
            return None
        if before and before.phase is Phase.UNSTARTED and not before.has_run:
            waited = evidence.now.timestamp() - seconds_at(pod.created)
            self._on_start("", sum(count for _, count in devices_held([pod])), waited)
        standing = Standing(Owner("v1", "Pod", pod.name, pod.uid), Phase.STARTED)
        return _started(standing, before, evidence.now.timestamp())

    def _maker_of(self, key: Id, entry: Entry) -> Owner | None:
        owners = self._store.lineage(key[0], entry.owner)
        makers = [each for each in owners if (kind := self._kind_of(each)) and makes_jobs(kind)]
        return next((each for each in makers if (key[0], each.uid) in self._store.by_id), None)

    def _is_first_run(self, obj: Object, before: Standing | None) -> bool:
        return not before.has_run if before else seconds_at(created_at(obj)) >= int(self._started_at)

    def _observe(self, obj: Object, diagnosis: Diagnosis, pods: list[Pod], now: float) -> None:
        if not diagnosis.is_a_plain_service:
            started = seconds_at(max((pod.started for pod in pods), default="")) or now
            self._on_start(diagnosis.queue, diagnosis.devices, max(started - seconds_at(created_at(obj)), 0))

    def _with_lost_devices(
        self, key: Id, standing: Standing, obj: Object, before: Standing | None, view: View
    ) -> Standing:
        # An apply whose change the server drops shows only in an annotation.
        revision = hash((get(obj, ("metadata", "generation")), standing.maker, *annotations_of(obj).items()))
        if before and before.revision == revision:
            return standing._replace(lost=before.lost, revision=revision)
        lost = engine.lost_devices(obj, self._settings, view)
        # The file of a CronJob's job is the CronJob's.
        if (
            not lost
            and standing.maker
            and (maker := _object_of(self._store.by_id[key[0], standing.maker.uid]))
        ):
            lost = engine.lost_devices(maker, self._settings, view)
        return standing._replace(lost=lost, revision=revision)

    def _waits_since(
        self, key: Id, obj: Object, before: Standing | None, pods: list[Pod], now: float
    ) -> float:
        if before:
            return before.since if before.phase is Phase.UNSTARTED else int(now)
        told = [each for each in self._store.told.get(key, {}).values() if each.reason not in ASIDES]
        last = max(told, key=lambda each: each.number, default=None)
        if last and last.reason in (BLOCKED, WAITING):
            return min(last.since, now)
        # It may have run for months before the pods that it now waits for.
        starting = [pod.created for pod in pods if not pod.is_up and pod.phase != "Succeeded"]
        newest = max((pod.created for pod in pods), default=created_at(obj))
        return seconds_at(min(starting, default=newest))


def _started(standing: Standing, before: Standing | None, at: float) -> Standing:
    since = before.since if before and before.phase is Phase.STARTED else at
    return standing._replace(phase=Phase.STARTED, has_run=True, since=since)


def _object_of(entry: Entry) -> Object | None:
    if entry.packed:
        return entry.workload
    return entry.pod.object | {"apiVersion": "v1", "kind": "Pod"} if entry.pod and entry.pod.object else None
