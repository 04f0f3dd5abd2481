"""Whether Kueue manages a workload, and in which queue."""

from typing import Final

from webhook.fields import Path, as_text, controller_of, get, group_kind, labels_of, looks_unfilled
from webhook.gang import sizing
from webhook.gang.pods import pods_anywhere
from webhook.gang.sizing import Gang
from webhook.kinds.context import Context
from webhook.kinds.kind import Family
from webhook.kinds.workload import Workload
from webhook.systems.kueue.config import INTEGRATIONS, config_in
from webhook.systems.kueue.flavors import asks_for_topology
from webhook.systems.kueue.held import HeldByKueue
from webhook.systems.kueue.sources import CLUSTER_QUEUES, FLAVORS, LOCAL_QUEUES
from webhook.systems.kueue.state import selects_namespace
from webhook.view import View

QUEUE_LABEL: Final = "kueue.x-k8s.io/queue-name"
MINIMUM_KEY: Final = "kueue.x-k8s.io/job-min-parallelism"
_DEFAULT_QUEUE: Final = "default"
_UNMANAGED_NAMESPACES: Final = ("kube-system", "kueue-system")


def kueue_job(workload: Workload, gang: Gang | None, context: Context) -> HeldByKueue | None:
    """None if Kueue is not known to be there, or is known to leave this workload alone."""
    name, path = _label(workload)
    if not name and _DEFAULT_QUEUE not in context.view[LOCAL_QUEUES].get(context.namespace, ()):
        return None
    if not _is_there(context.view) or looks_unfilled(name):
        return None
    # A template's jobs get the label of the default queue when they are made.
    was_passed_over = not name and not workload.path
    if was_passed_over and workload.is_stored:
        return None
    doubt = _doubt(workload, context)
    if doubt is None or not pods_anywhere(workload, gang, context):
        return None
    # Kueue also charges for a Ray group that is suspended.
    roles = [role for stage in (gang or sizing.size(workload, context)).stages for role in stage]
    # An API server gives the uid after the last mutating webhook, so Kueue's has passed this one over.
    if was_passed_over and get(workload.root, ("metadata", "uid")):
        doubt = doubt or "Kueue has not given it the label of the default queue"
    job = HeldByKueue(workload, roles, context, name or _DEFAULT_QUEUE, path, doubt)
    if not doubt and job.local_queue and job.local_queue.is_old and config_in(context.settings).kinds is None:
        job.doubt = _doubt_of_old_kueue(job)
    return job


def _doubt_of_old_kueue(job: HeldByKueue) -> str:
    kind = job.workload.kind
    if kind.is_pod or kind.is_service or kind.family is Family.LEADER_WORKER_SET:
        return f"Kueue before 0.16 does not manage a {kind.kind} as shipped"
    return "Kueue before 0.14 ignores topology" if any(map(asks_for_topology, job.roles)) else ""


def _label(workload: Workload) -> tuple[str, Path]:
    """A Deployment's pods are queued one by one, so their own label does as well."""
    name, at = labels_of(workload.at(workload.path)).get(QUEUE_LABEL), workload.path
    if name is None and workload.kind.is_service and workload.pod_sets:
        name, at = labels_of(workload.pod_sets[0].template).get(QUEUE_LABEL), workload.pod_sets[0].path
    if name is None:
        return "", (*workload.path, "metadata", "labels")
    return as_text(name), (*at, "metadata", "labels", QUEUE_LABEL)


def _is_there(view: View) -> bool:
    has_objects = view[LOCAL_QUEUES] or view[CLUSTER_QUEUES].by_name or view[FLAVORS]
    return bool(has_objects or view.is_installed(LOCAL_QUEUES))


def _doubt(workload: Workload, context: Context) -> str | None:
    """None if Kueue does not manage the workload."""
    config, kind = config_in(context.settings), workload.kind
    key, is_selected = (kind.group, kind.kind), context.namespace not in _UNMANAGED_NAMESPACES
    if config.namespace_selector is not None:
        is_selected = selects_namespace(config.namespace_selector, context) is True
    if not is_selected or _is_out_of_its_reach(workload):
        return None
    if config.kinds is not None:
        is_listed = kind.kind.lower() in config.kinds
        return "" if is_listed and (key in INTEGRATIONS or key in context.settings.kinds) else None
    if key not in INTEGRATIONS:
        return None
    return "" if INTEGRATIONS[key] else f"Kueue as shipped does not manage a {kind.kind}"


def _is_out_of_its_reach(workload: Workload) -> bool:
    """It is queued as part of its owner, is a version that Kueue lacks, or has no cluster of its own."""
    kind = workload.kind
    return (
        group_kind(controller_of(workload.root) or {}) in INTEGRATIONS
        or (kind.kind == "MPIJob" and workload.at(workload.path).get("apiVersion") == "kubeflow.org/v1")
        or not (kind.sized or kind.is_service)
    )
