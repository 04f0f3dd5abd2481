"""Stored objects as operators and kubelets leave them, and `engine.diagnose` over a list of such."""

import copy
import json
from datetime import UTC, datetime, timedelta

from tests.support import builders as b
from tests.support.kube import resource_of
from webhook import engine
from webhook.catalog.snapshot import Snapshot, view_in
from webhook.cluster.api import collection
from webhook.cluster.evidence import LiveEvidence
from webhook.fields import name_of
from webhook.settings import DEFAULTS

NODE = b.node("a", {"cpu": "64", "memory": "512Gi", "pods": "110", b.GPU: "8"})


def ago(seconds):
    return (datetime.now(UTC) - timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%SZ")


def stored(obj, status=None, owner=None, age=900, name=None):
    name = name or obj["metadata"]["name"]
    obj = b.with_metadata(
        obj, name=name, namespace="team", uid=f"{obj['kind']}-{name}", creationTimestamp=ago(age)
    )
    if owner:
        obj = b.owned_by(
            obj, owner["apiVersion"], owner["kind"], owner["metadata"]["uid"], owner["metadata"]["name"]
        )
    return obj | {"status": status or {}}


def pod(name, owner, status, node="a", gpus=0, age=800, **spec):
    spec |= {"schedulerName": "default-scheduler"} | ({"nodeName": node} if node else {})
    return stored(b.pod(b.sized(cpu=1, gpu=gpus, spec=spec), name), status, owner, age)


def event(about, reason, message, sort="Warning"):
    involved = {key: about[key] for key in ("apiVersion", "kind")} | about["metadata"]
    return stored(b.manifest("v1", "Event", {}, reason), age=2) | {
        "involvedObject": involved,
        "reason": reason,
        "message": message,
        "type": sort,
    }


def in_state(phase, **state):
    return {
        "phase": phase,
        "containerStatuses": [{"name": "main", "image": "app", "state": state, "ready": "running" in state}],
    }


def unschedulable(message):
    return {
        "phase": "Pending",
        "conditions": [{"type": "PodScheduled", "status": "False", "message": message}],
    }


RUNNING, SUCCEEDED = in_state("Running", running={}), {"phase": "Succeeded"}
CREATING = in_state("Pending", waiting={"reason": "ContainerCreating"})
NO_IMAGE = in_state("Pending", waiting={"reason": "ImagePullBackOff"})
CRASHED = in_state("Failed", terminated={"exitCode": 1, "startedAt": ago(700), "finishedAt": ago(690)})


class _Api:
    def __init__(self, objects):
        self._objects = objects

    def find(self, path):
        if "/nodes/" in path or "/namespaces/" in path:
            return next(
                (obj for obj in self._objects if path.endswith(f"{resource_of(obj)}/{name_of(obj)}")), None
            )
        kinds = {"pods": "Pod", "events": "Event"} if path == "/api/v1" else {}
        kinds |= {
            resource_of(obj): obj["kind"] for obj in self._objects if path.endswith("s/" + obj["apiVersion"])
        }
        return {
            "resources": [
                {"name": name, "kind": kind, "namespaced": True, "verbs": ["list"]}
                for name, kind in kinds.items()
            ]
        }

    def stream(self, path, query, *_):
        if path.endswith("/log"):
            return
        pods = [obj for obj in self._objects if obj["kind"] == "Pod"]
        if selector := query.get("fieldSelector"):
            pods = [obj for obj in pods if obj["status"]["phase"] in ("Pending", "Running")]
            pods = [obj for obj in pods if f"={obj['spec'].get('nodeName', '')}," in selector]
        yield json.dumps({"items": pods}).encode()

    def items(self, path, *_, **__):
        listed = [
            obj for obj in self._objects if collection(obj["apiVersion"], resource_of(obj), "team") == path
        ]
        yield from copy.deepcopy(listed)


def evidence_of(objects, nodes):
    return LiveEvidence(_Api([*objects, *nodes]), lambda: list(nodes))


def diagnosed(obj, *others, nodes=(NODE,), version=(1, 34), settings=DEFAULTS):
    """The verdict, and the rule of each cause. With no nodes, they may not be listed."""
    view = view_in(Snapshot(version, objects=list(nodes), unreadable=[] if nodes else ["nodes"]))
    found = engine.diagnose(obj, evidence_of([obj, *others], nodes), settings, view)
    assert found.failures == []
    return [found.verdict, *(cause.rule for cause in found.causes)]
