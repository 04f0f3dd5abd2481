"""What reading a workload has to know of a queue or a gang scheduler. `rules.systems` has the rest."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from webhook.fields import Object
from webhook.kinds.pod_set import PodSet


class Fraction(NamedTuple):
    """A part of a GPU that a scheduler gives to a pod, though the pod requests none."""

    scheduler: str
    # As the author wrote it, and of how many GPUs.
    part: str
    devices: int
    # None is the first.
    container: object


@dataclass(frozen=True, kw_only=True, eq=False)
class QueueTraits:
    # As the settings spell it, and as a message does.
    name: str
    title: str
    # The label by which a workload names its queue, and the scheduling gate with which a pod is held.
    label: str
    gate: str = ""
    # The annotation with the fewest pods that it may admit of a Job.
    minimum_key: str = ""
    # The labels with a workload's priority class, and with the seconds after which the queue stops it.
    priority_label: str = ""
    time_limit_label: str = ""
    # The `managedBy` of a job that it runs on another cluster, and what a message calls that.
    remote_manager: str = ""
    remote_title: str = ""
    # Why no gang is written on a workload that it holds.
    against_wiring: str = "its queue may resize or gate its pods"


@dataclass(frozen=True, kw_only=True, eq=False)
class SchedulerTraits:
    name: str
    title: str
    # What its own chart calls it.
    scheduler_name: str
    # The label or annotation by which a pod names its group.
    group_key: str = ""
    # The API version of its PodGroups. It waits for a group's minimum of pods to exist, and an operator
    # can make that group.
    pod_group_api: str = ""
    # The annotations with which an author makes a gang of a Job, and of a JobSet.
    job_minimum_key: str = ""
    job_set_minimum_key: str = ""
    # It learns of a Kubeflow job's `schedulingPolicy`, by itself or through a PodGroup.
    reads_policy: bool = False
    # No operator tells it of a gang, so it knows only what muster writes on the pods.
    is_told_only_by_pods: bool = False
    # It keeps room with pods of its own, which this tells from others.
    is_placeholder: Callable[[Object], bool] | None = None
    # Whether a Ray workload's labels show that KubeRay is set up for it.
    shows_in_ray_labels: Callable[[Object], bool] = lambda _labels: False
    # Whether it holds Ray workers to `replicas` and not `minReplicas`, given whether KubeRay makes the gang.
    waits_for_ray_replicas: Callable[[PodSet, bool], bool] = lambda _workers, _by_operator: False
    # The labels or annotations by which a pod names a queue that muster knows no more of, and its priority.
    queue_keys: tuple[str, ...] = ()
    priority_label: str = ""
    # How the names start of resources in which it counts GPUs by a unit of its own.
    own_gpu_prefixes: tuple[str, ...] = ()
    fraction_in: Callable[[Object], Fraction | None] | None = None
