"""Manifests after reproduced faults. Each file has the cluster's state first, and then the workloads."""

from tests.support.admitting import admit
from tests.support.paths import ROOT, objects_of
from webhook.catalog import KINDS

_WORKLOADS = {kind.kind for kind in KINDS if not kind.is_laid_over}
POD_GROUPS = {
    "config": {"podGroups": True},
    "view": {"pod_group_apis": frozenset({"volcano", "coscheduling"})},
}


def harm(name):
    """The state and the first workload of a file in tests/harms. Its header has the right outcome."""
    state, workloads = fault(name, "harms")
    return state, workloads[0]


def fault(name, folder="faults"):
    """The file's state, and its workloads."""
    objects = objects_of(ROOT / f"tests/{folder}/{name}.yaml")
    workloads = [obj for obj in objects if obj["kind"] in _WORKLOADS]
    return [obj for obj in objects if obj not in workloads], workloads


def admit_fault(name, **how):
    """The result for each workload in the file."""
    state, workloads = fault(name)
    return [admit(obj, cluster=state, **how) for obj in workloads]
