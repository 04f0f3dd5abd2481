"""Keeps a PodGroup for each Job and JobSet whose pods were wired to one.

The workload owns its group, so Kubernetes deletes it. Every decision is made from what is stored,
never from an event, which is why a reconciler can be down for a while or run twice.
"""

import logging
import queue
import threading
import time
from functools import partial
from typing import NamedTuple

from webhook import annotations, records
from webhook.cluster.api import Api, ApiError, collection
from webhook.cluster.discovery import POD_GROUP_APIS
from webhook.cluster.mirror import Mirror
from webhook.fields import Object, annotations_of, controller_of, labels_of, name_of, namespace_of
from webhook.gang.schedulers.plan import dns_label
from webhook.kinds.model import whole_number
from webhook.resources import amounts
from webhook.rules.wiring import has_gang_parent
from webhook.view.sources import Key

log = logging.getLogger(__name__)

_MANAGED_BY = {"app.kubernetes.io/managed-by": "muster"}
_OWNERS = (("batch/v1", "Job", "jobs"), ("jobset.x-k8s.io/v1alpha2", "JobSet", "jobsets"))
_RETRY_PERIOD = 5.0


class Wanted(NamedTuple):
    scheduler: str
    group: Object


class Reconciler:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._changes: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._owners = [
            Mirror(
                api, collection(version, resource), partial(_wanted, version, kind), self._changes.put, True
            )
            for version, kind, resource in _OWNERS
        ]
        self._groups = {
            scheduler: Mirror(api, collection(version, "podgroups"), _summary, self._changes.put)
            for scheduler, version in POD_GROUP_APIS.items()
        }
        # Why a group could not be written, and when. Each reason is logged once.
        self._problems: dict[Key, tuple[str, float]] = {}

    def run(self, stop: threading.Event) -> None:
        for mirror in (*self._owners, *self._groups.values()):
            mirror.start(stop)
        while not stop.is_set():
            try:
                self._changes.get(timeout=1.0)
            except queue.Empty:
                if not self._problems:
                    continue
            while not self._changes.empty():
                self._changes.get()
            self._reconcile_all()
            stop.wait(0.1)

    def _reconcile_all(self) -> None:
        problems = {}
        for scheduler, group in [
            wanted for mirror in self._owners for wanted in mirror.items.copy().values()
        ]:
            key = namespace_of(group), name_of(group)
            if self._groups[scheduler].items.get(key) == _summary(group):
                continue
            problem, since = self._problems.get(key, ("", -_RETRY_PERIOD))
            if time.monotonic() - since < _RETRY_PERIOD:
                problems[key] = problem, since
                continue
            try:
                self._write(group)
            except ApiError as error:
                if str(error) != problem:
                    log.warning("PodGroup %s/%s: %s", *key, error)
                problems[key] = str(error), time.monotonic()
        self._problems = problems

    def _write(self, group: Object) -> None:
        groups = collection(group["apiVersion"], "podgroups", namespace_of(group))
        path = f"{groups}/{name_of(group)}"
        stored = self._api.find(path)
        if stored is None:
            written = self._api.try_write("POST", groups, group)
        elif (_summary(stored) or [None])[0] != group["metadata"]["ownerReferences"][0]["uid"]:
            raise ApiError(409, "someone else made it, so it is left as it is")
        elif _summary(stored) != _summary(group):
            stored["spec"] = stored.get("spec", {}) | {
                k: group["spec"][k] for k in ("minMember", "minResources")
            }
            written = self._api.try_write("PUT", path, stored)
        else:
            return
        # None is a lost race. The winner's write is a change, which brings us back here.
        if written:
            log.info(
                "PodGroup %s/%s needs %d pods",
                namespace_of(group),
                name_of(group),
                group["spec"]["minMember"],
            )


def _wanted(api_version: str, kind: str, owner: Object) -> Wanted | None:
    wired, stated = records.read_wired(owner), annotations_of(owner)
    members = whole_number(stated.get(annotations.MIN_MEMBER))
    if wired is None or wired.pod_group is None or wired.scheduler not in POD_GROUP_APIS or members is None:
        return None
    # The name goes into a URL, and anyone who can write a Job can write its record.
    if (
        wired.gang != dns_label(wired.gang, 63)
        or owner["metadata"].get("deletionTimestamp")
        or has_gang_parent(owner)
    ):
        return None
    reference = {
        "apiVersion": api_version,
        "kind": kind,
        "name": name_of(owner),
        "uid": owner["metadata"]["uid"],
    }
    group: Object = {
        "apiVersion": POD_GROUP_APIS[wired.scheduler],
        "kind": "PodGroup",
        "metadata": {
            "name": wired.gang,
            "namespace": namespace_of(owner),
            "labels": _MANAGED_BY,
            "ownerReferences": [reference | {"controller": True}],
        },
        "spec": {
            **{key: wired.pod_group[key] for key in ("queue", "priorityClassName") if key in wired.pod_group},
            # Coscheduling's CRD refuses 0, which a Job has while it is scaled to nothing.
            "minMember": max(members, 1),
            "minResources": amounts.spell_all(
                amounts.read(records.decode(stated.get(annotations.MIN_RESOURCES)))
            ),
        },
    }
    return Wanted(wired.scheduler, group)


def _summary(group: Object) -> tuple[object, ...] | None:
    """The owner and figures of a group of ours, or None for anyone else's."""
    if not _MANAGED_BY.items() <= labels_of(group).items():
        return None
    spec = group.get("spec") or {}
    return (
        (controller_of(group) or {}).get("uid"),
        spec.get("minMember"),
        amounts.read(spec.get("minResources")),
    )
