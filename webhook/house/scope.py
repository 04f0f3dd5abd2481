"""Which objects house rules judge. Anyone can write an owner, so one counts only if a controller sent it."""

import re
from fnmatch import fnmatchcase

from webhook.config import Settings
from webhook.fields import Object, controller_of, group_kind, labels_of
from webhook.kinds.context import Context
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reading import kind_for
from webhook.kinds.workload import Workload
from webhook.resources import pod

_ACCOUNT = "system:serviceaccount:"
_OF_KUBERNETES = ("system:kube-controller-manager", "system:node:", f"{_ACCOUNT}kube-system:")
# These are often installed in the namespace that they serve.
_NAMESPACED_OPERATOR = re.compile(r"kuberay-operator|spark-operator|workflow-controller|:argo$")
_OPERATOR = re.compile(r"operator|controller|manager|-system:|trainer|katib|kserve|jobset|:argo")
# These apply what people wrote.
_GIT_OPS = re.compile(r"argo-?cd|gitops|flux|kustomize-controller|helm-controller|kapp|fleet")
# The kinds that stand between a workload and its parts.
_LINKS = (("apps", "ReplicaSet"), ("kubeflow.org", "Trial"), ("grove.io", "PodClique"), ("", "Node"))
_OF_KSERVE, _OF_SPARK = (
    "serving.kserve.io/inferenceservice",
    "sparkoperator.k8s.io/launched-by-spark-operator",
)


def is_judged(workload: Workload, user: str, is_a_file: bool, context: Context) -> bool:
    """An empty `user` is for what is stored or is a file."""
    obj, kind = workload.root, workload.kind
    if kind.is_laid_over and not workload.flow:
        return False
    is_believed = is_a_controller(user, context.namespace, context.settings) if user else not is_a_file
    if is_believed and is_a_part(obj, context):
        return False
    owner = controller_of(obj)
    # Spark's driver makes the executors, with the application's own account.
    if user.startswith(_ACCOUNT) and kind.is_pod and owner and _OF_SPARK in labels_of(obj):
        return group_kind(owner) != ("", "Pod")
    is_from_outside = user.startswith("system:") and not user.startswith(f"{_ACCOUNT}{context.namespace}:")
    if kind.is_pod and (is_believed or is_from_outside) and _is_a_placeholder(obj, context):
        return False
    # muster is for batch and ML work, which a web server or a database operator's pod is not.
    if (kind.is_service and not kind.custom) or (kind.is_pod and owner and (is_believed or is_from_outside)):
        return any(_asks_for_a_device(each, context) for each in workload.pod_sets)
    return True


def _is_a_placeholder(obj: Object, context: Context) -> bool:
    return any(each.is_placeholder(obj) for each in context.known.schedulers.values() if each.is_placeholder)


def _asks_for_a_device(pod_set: PodSet, context: Context) -> bool:
    """Also in the pod's own block, and by the name of a DeviceClass."""
    asked = pod.stated_requests(pod_set.spec) | pod.container_total(pod_set.spec, {})
    has_other_way = pod_set.spec.get("resourceClaims") or context.known.fraction_in(pod_set.template)
    return bool(has_other_way) or any(size and ("/" in name or name == "gpu") for name, size in asked.items())


def is_a_controller(user: str, namespace: str, settings: Settings) -> bool:
    if user.startswith(_OF_KUBERNETES):
        return True
    if settings.controllers is not None:
        return any(fnmatchcase(user, pattern) for pattern in settings.controllers)
    if not user.startswith(_ACCOUNT) or _GIT_OPS.search(user):
        return False
    is_local = user.startswith(f"{_ACCOUNT}{namespace}:")
    return bool((_NAMESPACED_OPERATOR if is_local else _OPERATOR).search(user))


def is_a_part(obj: Object, context: Context) -> bool:
    """Of a workload that is judged as a whole, by its own word."""
    owner, is_pod, labels = controller_of(obj) or {}, obj.get("kind") == "Pod", labels_of(obj)
    if is_pod and _OF_SPARK in labels:
        return True
    if group_kind(owner) == ("serving.knative.dev", "Revision"):
        return _OF_KSERVE in labels
    # What a workflow's `resource` step creates is text to muster.
    if group_kind(owner) == ("argoproj.io", "Workflow"):
        return is_pod
    return group_kind(owner) in _LINKS or kind_for(owner, context.known, context.settings) is not None
