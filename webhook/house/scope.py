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
# An account in the workload's namespace may be a tenant's. But these are often installed where they serve.
_LOCAL_OPERATOR = re.compile(
    r"(kuberay|spark|grove|mpi|training)-operator(-controller)?$|workflow-controller$|^argo$"
)
_OPERATORS_HOME = re.compile(r"kubeflow|kserve|.*-(system|operator)")
_OPERATOR = re.compile(r"operator(?!-spark)|controller|(trainer|jobset|lws)$")
# These apply what people wrote.
_GIT_OPS = re.compile(r"argo-?cd|gitops|flux|(kustomize|helm|kapp|fleet)-controller")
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
    owner, (home, name) = controller_of(obj), _account(user)
    # Spark's driver makes the executors, with the application's own account.
    if name and kind.is_pod and owner and _is_of_spark(obj):
        return group_kind(owner) != ("", "Pod")
    is_from_outside = bool(name) and home != context.namespace
    for scheduler in context.known.schedulers.values() if kind.is_pod else ():
        is_its_own = is_believed or (is_from_outside and scheduler.name in name)
        if is_its_own and scheduler.is_placeholder and scheduler.is_placeholder(obj):
            return False
    is_an_operators = owner and (is_believed or is_from_outside or _OPERATOR.search(name))
    # muster is for batch and ML work, which a web server or a database operator's pod is not.
    if (kind.is_service and not kind.sized) or (kind.is_pod and is_an_operators):
        return any(_asks_for_a_device(each, context) for each in workload.pod_sets)
    return True


def _account(user: str) -> tuple[str, str]:
    """Its namespace and name. Both are empty if it is no ServiceAccount."""
    home, _, name = user.removeprefix(_ACCOUNT).partition(":")
    return (home, name) if user.startswith(_ACCOUNT) else ("", "")


def _is_of_spark(obj: Object) -> bool:
    """Of a SparkApplication. The operator's SparkConnect is no kind of ours."""
    labels, owner = labels_of(obj), controller_of(obj) or {}
    is_of_connect = "sparkoperator.k8s.io/connect-name" in labels or owner.get("kind") == "SparkConnect"
    return _OF_SPARK in labels and not is_of_connect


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
    home, name = _account(user)
    if _LOCAL_OPERATOR.search(name):
        return True
    is_a_tenants = home == namespace and not _OPERATORS_HOME.fullmatch(home)
    return bool(_OPERATOR.search(name)) and not is_a_tenants and not _GIT_OPS.search(name)


def is_a_part(obj: Object, context: Context) -> bool:
    """Of a workload that is judged as a whole, by its own word."""
    owner, is_pod, labels = controller_of(obj) or {}, obj.get("kind") == "Pod", labels_of(obj)
    if is_pod and _is_of_spark(obj):
        return True
    if group_kind(owner) == ("serving.knative.dev", "Revision"):
        return _OF_KSERVE in labels
    # What a workflow's `resource` step creates is text to muster.
    if group_kind(owner) == ("argoproj.io", "Workflow"):
        return is_pod
    return group_kind(owner) in _LINKS or kind_for(owner, context.known, context.settings) is not None
