"""Keeps a PodGroup for each Job and JobSet whose pods were wired to one.

The workload owns its group, so Kubernetes deletes it. Every decision is made from what is stored,
never from an event, which is why a reconciler can be down for a while or run twice.
"""

import logging
import threading
import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from webhook.cluster.api import Api, ApiError, collection
from webhook.cluster.discovery import POD_GROUP_APIS
from webhook.cluster.mirror import Mirror, State
from webhook.controller.wanted_groups import Group, group_for
from webhook.fields import Object, as_int, as_map, as_text, controller_of, group_kind, labels_of
from webhook.kinds.builtin import has_finished_pods
from webhook.rules.wiring.planning import has_gang_parent

log = logging.getLogger(__name__)

_MANAGED_BY = {"app.kubernetes.io/managed-by": "muster"}
_OWNERS = (("batch/v1", "Job", "jobs"), ("jobset.x-k8s.io/v1alpha2", "JobSet", "jobsets"))
_FIRST_RETRY, _LONGEST_RETRY = 1.0, 60.0
# In one round. Groups that keep failing must not hold up the others.
_MOST_RETRIES = 20


class _Wanted(NamedTuple):
    namespace: str
    owner: Object
    group: Group


class _FinishedPart(NamedTuple):
    """A JobSet's Job of which a pod has finished."""

    job_set_uid: str


class _Summary(NamedTuple):
    owner_uid: str
    members: int | None
    reserves: bool = False


class _Problem(NamedTuple):
    reason: str
    pause: float
    retry_at: float


class Reconciler:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._changed = threading.Event()
        self._owners = [
            Mirror(api, collection(version, resource), partial(_keep, version, kind), self._note_change)
            for version, kind, resource in _OWNERS
        ]
        self._groups = {
            scheduler: Mirror(api, collection(version, "podgroups"), _summary, self._note_change)
            for scheduler, version in POD_GROUP_APIS.items()
        }
        # By the owner's uid. Each reason is logged once.
        self._problems: dict[str, _Problem] = {}

    def run(self, stop: threading.Event) -> None:
        for mirror in (*self._owners, *self._groups.values()):
            mirror.start(stop)
        while not stop.is_set():
            if self._changed.wait(1.0) or self._problems:
                self._changed.clear()
                self._reconcile_all()
                stop.wait(0.1)

    def _note_change(self, _key: object) -> None:
        self._changed.set()

    def _reconcile_all(self) -> None:
        # Until the Jobs have been read, a JobSet would seem to have no finished pods.
        if self._owners[0].state is State.STARTING:
            return
        problems, retries = {}, 0
        for wanted in self._wanted():
            uid, group = wanted.owner["uid"], wanted.group
            stored = self._groups[group.scheduler].items.get((wanted.namespace, group.name))
            if stored == _Summary(uid, group.members):
                continue
            problem = self._problems.get(uid)
            if problem and (time.monotonic() < problem.retry_at or retries == _MOST_RETRIES):
                problems[uid] = problem
                continue
            retries += problem is not None
            try:
                self._write(wanted)
            except ApiError as error:
                if problem is None or str(error) != problem.reason:
                    log.warning("PodGroup %s/%s: %s", wanted.namespace, group.name, error)
                pause = min(problem.pause * 2, _LONGEST_RETRY) if problem else _FIRST_RETRY
                problems[uid] = _Problem(str(error), pause, time.monotonic() + pause)
        self._problems = problems

    def _wanted(self) -> Iterator[_Wanted]:
        kept = [item for mirror in self._owners for item in mirror.items.copy().values()]
        begun_to_finish = {item.job_set_uid for item in kept if isinstance(item, _FinishedPart)}
        for item in kept:
            if isinstance(item, _Wanted):
                finishing = item.owner["uid"] in begun_to_finish
                yield item._replace(group=item.group._replace(members=1)) if finishing else item

    def _write(self, wanted: _Wanted) -> None:
        group, uid = wanted.group, wanted.owner["uid"]
        groups = collection(POD_GROUP_APIS[group.scheduler], "podgroups", wanted.namespace)
        stored = self._api.find(f"{groups}/{group.name}")
        if stored is None:
            written = self._api.try_write("POST", groups, _manifest(wanted))
        elif (summary := _summary(stored)) is None or summary.owner_uid != uid:
            raise ApiError(409, "someone else made it, so it is left as it is")
        elif summary != _Summary(uid, group.members):
            stored["spec"] = as_map(stored.get("spec")) | {"minMember": group.members}
            stored["spec"].pop("minResources", None)
            written = self._api.try_write("PUT", f"{groups}/{group.name}", stored)
        else:
            return
        # None is a lost race. The winner's write is a change, which brings us back here.
        if written:
            log.info("PodGroup %s/%s needs %d pods", wanted.namespace, group.name, group.members)


def _keep(api_version: str, kind: str, obj: Object) -> _Wanted | _FinishedPart | None:
    metadata = obj["metadata"]
    if metadata.get("deletionTimestamp"):
        return None
    if has_gang_parent(obj):
        parent = controller_of(obj) or {}
        is_part = group_kind(parent) == ("jobset.x-k8s.io", "JobSet")
        return _FinishedPart(_uid_of(parent)) if is_part and has_finished_pods(obj) else None
    identity = {"apiVersion": api_version, "kind": kind}
    group = group_for(obj | identity)
    if group is None:
        return None
    owner = identity | {"name": metadata["name"], "uid": metadata["uid"]}
    return _Wanted(metadata["namespace"], owner, group)


def _manifest(wanted: _Wanted) -> Object:
    group = wanted.group
    return {
        "apiVersion": POD_GROUP_APIS[group.scheduler],
        "kind": "PodGroup",
        "metadata": {
            "name": group.name,
            "labels": group.carried.labels | _MANAGED_BY,
            "annotations": group.carried.annotations,
            "ownerReferences": [wanted.owner | {"controller": True}],
        },
        "spec": group.carried.spec | {"minMember": group.members},
    }


def _summary(group: Object) -> _Summary | None:
    """None for anyone else's group."""
    if not _MANAGED_BY.items() <= labels_of(group).items():
        return None
    spec, owner = as_map(group.get("spec")), controller_of(group) or {}
    return _Summary(_uid_of(owner), as_int(spec.get("minMember")), "minResources" in spec)


def _uid_of(reference: Object) -> str:
    """A real one has 36 characters, but nothing limits what an owner reference may say."""
    return as_text(reference.get("uid"))[:64]
