"""One workload's standing, from the engine's diagnosis and from how it stood before."""

from collections.abc import Callable

from webhook import engine
from webhook.catalog import kind_for
from webhook.config import Settings
from webhook.faults.causes import Diagnosis, Verdict
from webhook.fields import Object, get
from webhook.kinds.kind import Kind
from webhook.view import View
from webhook.watch.entries import Entry
from webhook.watch.evidence import StoredEvidence
from webhook.watch.standing import Phase, Standing, devices_held, held_by
from webhook.watch.store import Id, Store
from webhook.watch.told import BLOCKED, DEVICE_LOST, WAITING
from webhook.why.case import created_at, seconds_at
from webhook.why.ending import ending, makes_jobs
from webhook.why.pods import Owner, Pod, as_owner

# Is told of a workload that has begun to run: its queue, its devices, and the seconds since its submission.
OnStart = Callable[[str, int, float], None]


class Judge:
    def __init__(self, store: Store, settings: Settings, on_start: OnStart, started_at: float) -> None:
        self._store, self._settings, self._on_start, self._started_at = store, settings, on_start, started_at
        self._listings = {(kind.group, kind.kind): listing for listing, kind in store.kinds.items()}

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
        standing = Standing(
            as_owner(obj),
            Phase.QUIET,
            has_run=bool(before and before.has_run),
            maker=self._maker_of(key, entry),
        )
        if ended := ending(obj):
            standing = standing._replace(idle=devices_held(pods))
            # What finishes between two looks has run, if it did so before muster's eyes.
            if ended[0] and self._is_first_run(obj, before):
                self._observe(obj, engine.diagnose(obj, evidence, self._settings, view, key[0]), pods, now)
            return standing._replace(phase=Phase.STARTED, has_run=True) if ended[0] else standing
        diagnosis = engine.diagnose(obj, evidence, self._settings, view, reader=key[0])
        if diagnosis.failures:
            raise diagnosis.failures[0].error
        if diagnosis.is_at_rest or get(obj, ("metadata", "deletionTimestamp")):
            return standing
        standing = self._with_lost_devices(standing, obj, before, view)
        if diagnosis.verdict is Verdict.RUNNING:
            if self._is_first_run(obj, before):
                self._observe(obj, diagnosis, pods, now)
            return standing._replace(phase=Phase.STARTED, has_run=True)
        if diagnosis.is_a_plain_service:
            return standing
        since = self._waits_since(key, obj, before, pods, now)
        return standing._replace(
            phase=Phase.UNSTARTED, held=held_by(diagnosis), since=since, idle=devices_held(pods)
        )

    def _of_a_plain_pod(
        self, key: Id, pod: Pod, before: Standing | None, evidence: StoredEvidence
    ) -> Standing | None:
        """It runs or has succeeded."""
        if before is None and key not in self._store.told:
            return None
        if before and before.phase is Phase.UNSTARTED and not before.has_run:
            waited = evidence.now.timestamp() - seconds_at(pod.created)
            self._on_start("", sum(count for _, count in devices_held([pod])), waited)
        return Standing(Owner("v1", "Pod", pod.name, pod.uid), Phase.STARTED, has_run=True)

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
        self, standing: Standing, obj: Object, before: Standing | None, view: View
    ) -> Standing:
        generation, kind = get(obj, ("metadata", "generation")) or 0, kind_for(obj, self._settings)
        if before and before.generation == generation:
            return standing._replace(lost=before.lost, generation=generation)
        lost = engine.lost_devices(obj, self._settings, view) if kind and not makes_jobs(kind) else ""
        return standing._replace(lost=lost, generation=generation)

    def _waits_since(
        self, key: Id, obj: Object, before: Standing | None, pods: list[Pod], now: float
    ) -> float:
        if before:
            return before.since if before.phase is Phase.UNSTARTED else int(now)
        told = [each for each in self._store.told.get(key, {}).values() if each.reason != DEVICE_LOST]
        last = max(told, key=lambda each: each.number, default=None)
        if last and last.reason in (BLOCKED, WAITING):
            return min(last.since, now)
        # One that is older than its pods may have run for months before them.
        return seconds_at(min((pod.created for pod in pods), default="") or created_at(obj))


def _object_of(entry: Entry) -> Object | None:
    if entry.packed:
        return entry.workload
    return entry.pod.object | {"apiVersion": "v1", "kind": "Pod"} if entry.pod and entry.pod.object else None
