"""Busy queues, and the case of a workload that is not submitted to them yet."""

import json
import tempfile
from contextlib import contextmanager
from datetime import UTC, datetime

from tests.support import builders as b
from tests.support.evidence import NODE, RUNNING, ago, pod, stored
from tests.support.kueue_scenes import served
from tests.support.replay import replaying
from webhook.catalog import FINDERS, KNOWN, WITNESSES
from webhook.catalog.snapshot import view_in
from webhook.cli import options
from webhook.cluster.evidence import LiveEvidence
from webhook.kinds.context import Context
from webhook.settings import DEFAULTS
from webhook.why.case import Case, subject_of

VOLCANO, KAI = "scheduling.volcano.sh/v1beta1", "scheduling.run.ai/v2alpha2"


@contextmanager
def case_in(objects, obj=None, namespace="research"):
    obj = obj or b.pod(b.sized())
    new = {"namespace": namespace, "uid": "new", "creationTimestamp": ago(0)}
    obj = obj | {"metadata": new | obj["metadata"]}
    with replaying(served(objects)) as env:
        api = options.connect(env["KUBECONFIG"], None)
        view = view_in(options.cluster_snapshot(api, namespace))
        evidence = LiveEvidence(api, lambda: [each for each in objects if each["kind"] == "Node"])
        yield Case(obj, subject_of(obj, Context(KNOWN, DEFAULTS, view, "")), evidence, WITNESSES, FINDERS)


def cluster(*objects):
    node = NODE | {"status": NODE["status"] | {"allocatable": NODE["status"]["allocatable"] | {b.GPU: "64"}}}
    shared = [b.with_metadata(each, uid=each["metadata"]["name"]) for each in (node, b.namespace("team"))]
    return [*shared, *objects]


def owner(name, is_service=False, **spec):
    """It has run for ten minutes."""
    template = b.sized(gpu=1)
    obj = b.deployment(template, name=name) if is_service else b.job(template, name, **spec)
    return stored(obj, {"startTime": ago(600)})


def volcano_group(of, gpus, queue="research", phase="Running"):
    spec = {"queue": queue, "minMember": 1, "minResources": {b.GPU: str(gpus)}}
    return _family(of, b.manifest(VOLCANO, "PodGroup", spec), {"phase": phase}, phase == "Running")


def kai_group(of, gpus, queue="vision", is_firm=False, is_placed=True):
    keys = ["requested", *["allocated"] * is_placed, *["allocatedNonPreemptible"] * is_firm]
    status = {"resourcesStatus": {key: {b.GPU: str(gpus)} for key in keys}}
    return _family(of, b.manifest(KAI, "PodGroup", {"queue": queue}), status, is_placed)


def _family(of, group, status, is_running):
    name = of["metadata"]["name"]
    return [stored(group, status, of, name=name), of, *[pod(name, of, RUNNING)] * is_running]


def when(objects, *jobs, namespace="research"):
    """What `muster when -o json` says of each."""
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write("\n---\n".join(map(json.dumps, jobs)))
        file.flush()
        return json.loads(served(objects).run("when", "-n", namespace, "-o", "json", file.name)[1])


def minutes_until(time):
    return time and round((datetime.fromisoformat(time) - datetime.now(UTC)).total_seconds() / 60)
