"""What KubeRay refuses of a name or a template.

From 1.4 it validates names. Earlier releases take any, and cut a Service's name but no label.
"""

from collections.abc import Iterator

from webhook.fields import Object, Path, as_map, as_text, get, name_of
from webhook.kinds.demands import OF_A_JOB, Demands
from webhook.kinds.derived_name import RANDOM, DerivedName, Form
from webhook.kinds.workload import Workload
from webhook.resources import names

_ADDED_VOLUMES = ("shared-mem", "ray-logs", "ray-token", "ray-tls", "gcs-storage")
OF_A_GROUP = Demands(restart_policies=(), volumes=_ADDED_VOLUMES)
OF_A_HEAD_THAT_SUBMITS = OF_A_GROUP._replace(by="a head in SidecarMode", restart_policies=("Never", ""))
OF_A_SUBMITTER = OF_A_JOB._replace(by="the submitter's Job", volumes=("ray-token",), is_vital=True)

_RESOURCE_PARAMETERS = ("num-gpus", "num-cpus", "memory", "resources")
_NAME = "the name that KubeRay is given"
_OLDER = "KubeRay before 1.4 may take it"
# Before 1.4, so many characters at the end of a Service's name are kept as they are.
_KEPT = 49


def rival_resources(group: Object, path: Path) -> Path | None:
    """A start parameter that KubeRay does not take beside the group's `resources`."""
    resources = as_map(group.get("resources"))
    # With limits or requests it was meant for a container.
    if not resources or not resources.keys().isdisjoint(names.SECTIONS):
        return None
    parameters = as_map(group.get("rayStartParams"))
    key = next((key for key in _RESOURCE_PARAMETERS if as_text(parameters.get(key))), None)
    return (*path, "rayStartParams", key) if key else None


def cluster_names(workload: Workload) -> Iterator[DerivedName]:
    yield DerivedName(_NAME, form=Form.LETTER_FIRST, limit=53, excuse=_OLDER)
    yield DerivedName("the pods' ray.io/cluster label")
    yield from _head_service(workload, (), "-head-svc")


def owner_names(field: str, workload: Workload) -> Iterator[DerivedName]:
    """Of a RayJob or RayService, whose cluster is under `field`."""
    yield DerivedName(_NAME, form=Form.LETTER_FIRST, limit=47, excuse=_OLDER)
    if not workload.at((*workload.path, "spec")).get("clusterSelector"):
        # Before 1.4 the cluster's name is 17 characters longer, so a label has room for only 46.
        yield DerivedName(_NAME, limit=47)
        yield from _head_service(workload, (field,), f"-raycluster-{RANDOM}-head-svc")


def cron_job_names(_: Workload) -> Iterator[DerivedName]:
    yield DerivedName(_NAME, limit=36, excuse="KubeRay 1.6 takes up to 41")
    yield DerivedName("the RayJob", f"-{RANDOM}", Form.LETTER_FIRST, limit=47)


def _head_service(workload: Workload, to_cluster: Path, suffix: str) -> Iterator[DerivedName]:
    own_name = (*workload.path, "spec", *to_cluster, "headGroupSpec", "headService", "metadata", "name")
    kept = (name_of(workload.root) + RANDOM + suffix)[-_KEPT:]
    if "." in kept and not get(workload.root, own_name):
        yield DerivedName("the head's Service", "-head-svc", Form.NO_DOTS, limit=None)
