"""Public bug reports and the operators' own examples, through a real API server."""

import json
import re

import pytest

from tests.support import builders as b
from tests.support.admitting import figures, main_resources
from tests.support.commands import muster
from tests.support.kube import Namespace, eventually
from tests.support.paths import ROOT, objects_of, own_files, shared_files
from webhook import engine
from webhook.catalog import KNOWN
from webhook.kinds.context import Context
from webhook.kinds.reading import read_workload
from webhook.resources import amounts
from webhook.settings import DEFAULTS
from webhook.view import EMPTY

# The outcome in each case's header (model-labelled): the rules that warn, and the gang.
ADMITTED = {
    "chart-pod-level-cpu-memory": (["pod-level-resources"], None),
    "gpu-directly-under-resources": (["misplaced-resources"], (3, {"cpu": 9, "memory": "34Gi", b.GPU: 2})),
    "job-pod-level-device": (["pod-level-resources"], (1, {"amd.com/gpu": 1, "memory": "8Gi"})),
    "katib-collector-sidecar": (
        [],
        (2, {"cpu": "4050m", "memory": "8202Mi", "ephemeral-storage": "500Mi", b.GPU: 2}),
    ),
    "limitrange-and-limits-only": ([], (2, {"cpu": 8, "memory": "14Gi"})),
    "limits-beside-empty-resources": (
        ["misplaced-resources"] * 2,
        (1, {"cpu": 2, "memory": "4Gi", b.GPU: 1}),
    ),
    "mpi-launcher-counts-first": ([], (3, {"cpu": 17, "memory": "66Gi", b.GPU: 4})),
    "mpi-wait-for-workers-deadlock": (["gang-deadlock"], (2, {"cpu": 9, "memory": "33Gi", b.GPU: 2})),
    "multi-host-gang": ([], (9, {"cpu": 66, "memory": "264Gi", "google.com/tpu": 32})),
    "num-of-hosts-zero": (["num-of-hosts"], (3, {"cpu": 5, "memory": "10Gi"})),
    "plain-job-on-volcano": ([], (4, {"cpu": 8, "memory": "16Gi", b.GPU: 4})),
    "rayjob-submitter": ([], (3, {"cpu": "5500m", "memory": "20680Mi"})),
    "reapply-mutated-job": (["pod-level-resources"], (1, {"cpu": 1, "memory": "2Gi", b.GPU: 1})),
    "tfjob-pod-level-gpu": (["pod-level-resources"], (2, {"cpu": 4, "memory": "8Gi", b.GPU: 2})),
    "tpu-topology-mismatch": (["num-of-hosts"], (5, {"cpu": 34, "memory": "136Gi", "google.com/tpu": 16})),
    "trainjob-overrides-runtime": (["shared-memory"], (4, {"cpu": 32, "memory": "128Gi", b.GPU: 8})),
    "unqualified-gpu-name": (["gpu-name"], (3, {"cpu": 9, "memory": "17Gi", b.GPU: 2})),
}
DENIED = {
    "fractional-gpu": ["[fractional-device]", "Worker.template.spec.containers[0].resources.limits", "MIG"],
    "gang-larger-than-quota": ["[gang-over-quota]", "needs 8 nvidia.com/gpu", '"gpus" allows 6'],
    "memory-in-millibytes": ["[tiny-memory]", 'container "app"', "512Mi"],
}
# Volcano keeps this file to test its own webhook's refusal: 5 pods must start, and there are 4.
TRULY_FAULTY = {"invalid_jobs-minAvailable-webhook-deny": "[replica-bounds]"}
# It is a gang only if LeaderWorkerSet's controller is set up to make one, which no manifest shows.
MAYBE_UNPROTECTED = {"sample-gang-scheduling-lws-sample-volcano": ["gang-wiring"]}


def moved_in(obj):
    return obj | {"metadata": {key: value for key, value in obj["metadata"].items() if key != "namespace"}}


def assert_explain_agrees(obj, stored, state=()):
    _, output, _ = muster("explain", "-o", "json", "-", stdin=json.dumps([*state, obj]).encode())
    written = stored["metadata"].get("annotations", {})
    expected = (
        [(*figures(stored), json.loads(written["muster.dev/shapes"]))]
        if "muster.dev/shapes" in written
        else []
    )
    assert [
        (gang["minMember"], gang["minResources"], gang["shapes"]) for gang in json.loads(output)
    ] == expected


@pytest.mark.parametrize("path", own_files("submissions"))
def test_case(ns, path):
    *state, obj = map(moved_in, objects_of(path))
    for item in state:
        ns.create(item)
    if path.stem in DENIED:
        denial = eventually(lambda: ns.denial(obj))
        assert [words for words in DENIED[path.stem] if words not in denial] == []
        assert 'container "helper"' not in denial
        return
    rules, gang = ADMITTED[path.stem]

    def is_sized_right(stored):
        members, resources = figures(stored)
        written = stored["metadata"]["annotations"]
        return (members, amounts.read(resources)) == (
            gang[0],
            amounts.read(gang[1]),
        ) and "muster.dev/incomplete" not in written

    if state:
        eventually(lambda: is_sized_right(ns.create(obj, dry_run=True)))
    stored = ns.apply(obj, "--validate=warn")
    # The sandbox's nodes have no TPUs and no AMD GPUs, which is no fault of a case.
    warned = [warning.split("[")[1].split("]")[0] for warning in ns.warnings]
    assert [rule for rule in warned if rule != "no-node-fits"] == rules
    if gang:
        assert is_sized_right(stored)
    else:
        assert main_resources(stored) == obj["spec"]["template"]["spec"]["resources"]
        assert "muster.dev/min-member" not in stored["metadata"]["annotations"]
    assert ns.apply(obj, "--validate=warn")["spec"] == stored["spec"]
    assert_explain_agrees(obj, stored, state)


def test_hosts_that_may_have_been_typed_are_denied_with_the_right_number(ns):
    [obj] = map(moved_in, objects_of(ROOT / "tests/submissions/tpu-topology-mismatch.yaml"))
    assert "write numOfHosts: 4" in ns.denial(obj, "--server-side")


@pytest.fixture(scope="module")
def with_and_without(planes):
    """kube-system is never sent to muster."""
    spaces = {version: Namespace(planes(version)) for version in ("1.33", "1.34")}

    def submit(obj):
        ns = spaces["1.33" if (obj["kind"], obj["apiVersion"]) == ("MPIJob", "kubeflow.org/v1") else "1.34"]
        create = ("create", "--dry-run=server", "--validate=false")
        return ns.run(*create, obj=obj), ns.run(*create, "--namespace=kube-system", obj=obj)

    return submit


def names_what_the_sandbox_lacks(warning, obj):
    """It has few nodes, and none of the claims, accounts, classes, queues and runtimes that examples name."""
    absent = re.search(
        r'\[(?:missing-reference|\w+-unavailable|device-claim)\].* there is no [\w ]+ (".+?")',
        warning,
    )
    return "[no-node-fits]" in warning or (absent is not None and absent[1] in json.dumps(obj))


@pytest.mark.parametrize("path", shared_files("corpus/*/*.yaml"))
def test_no_false_alarm(with_and_without, path):
    for obj in map(moved_in, objects_of(path)):
        if read_workload(obj, Context(KNOWN, DEFAULTS, EMPTY, "")) is None:
            continue
        ours, plain = with_and_without(obj)
        if plain.returncode:
            assert "muster" not in ours.stderr
        elif path.stem in TRULY_FAULTY:
            assert TRULY_FAULTY[path.stem] in ours.stderr
        else:
            assert ours.returncode == 0, ours.stderr
            lines = [line for line in ours.stderr.splitlines() if not names_what_the_sandbox_lacks(line, obj)]
            warned = re.findall(r"muster:? \[?([\w-]+)", "\n".join(lines))
            assert warned == MAYBE_UNPROTECTED.get(path.stem, [])
            stored = json.loads(ours.stdout)
            assert engine.review(engine.Request(stored)).patch == []
            assert_explain_agrees(obj, stored)


def test_an_ordinary_ray_manifest_gets_no_warning(ns):
    ns.apply(
        b.ray_cluster(b.sized(cpu=1), b.ray_group(b.sized(cpu=1, gpu=1), 2, minReplicas=1, maxReplicas=4))
    )
    assert ns.warnings == []
