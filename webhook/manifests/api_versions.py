"""API versions that Kubernetes or an operator no longer serves, for the kinds that muster reads."""

from webhook.catalog import KNOWN
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, as_text, get, group_kind

RULE = "removed-api"

# The cluster's release is often only assumed, so what a later one than this removed is a warning.
_OLDEST_IN_USE = 31

_APPS = "Deployment StatefulSet DaemonSet"
_RBAC = "Role ClusterRole RoleBinding ClusterRoleBinding"
_CLAIMS = "ResourceClaim ResourceClaimTemplate"
# The version, its kinds, the first minor release without it, and what to write.
_OF_KUBERNETES = (
    ("extensions/v1beta1", "Deployment DaemonSet", 16, "apps/v1"),
    ("extensions/v1beta1", "Job", 6, "batch/v1"),
    ("apps/v1beta1", _APPS, 16, "apps/v1"),
    ("apps/v1beta2", _APPS, 16, "apps/v1"),
    ("batch/v2alpha1", "CronJob", 21, "batch/v1"),
    ("batch/v1beta1", "CronJob", 25, "batch/v1"),
    ("scheduling.k8s.io/v1beta1", "PriorityClass", 22, "scheduling.k8s.io/v1"),
    ("scheduling.k8s.io/v1alpha1", "PriorityClass", 23, "scheduling.k8s.io/v1"),
    ("node.k8s.io/v1alpha1", "RuntimeClass", 24, "node.k8s.io/v1"),
    ("node.k8s.io/v1beta1", "RuntimeClass", 25, "node.k8s.io/v1"),
    ("storage.k8s.io/v1beta1", "StorageClass", 22, "storage.k8s.io/v1"),
    ("rbac.authorization.k8s.io/v1beta1", _RBAC, 22, "rbac.authorization.k8s.io/v1"),
    ("rbac.authorization.k8s.io/v1alpha1", _RBAC, 23, "rbac.authorization.k8s.io/v1"),
    ("resource.k8s.io/v1alpha1", _CLAIMS, 27, "resource.k8s.io/v1"),
    ("resource.k8s.io/v1alpha2", f"{_CLAIMS} ResourceSlice", 31, "resource.k8s.io/v1"),
    ("resource.k8s.io/v1alpha3", f"{_CLAIMS} ResourceSlice DeviceClass", 34, "resource.k8s.io/v1"),
)
# The group, its versions, their kinds, who dropped them, and what to write.
_OF_OPERATORS = (
    ("kubeflow.org", "v1alpha1 v1alpha2 v1beta1 v1beta2", "TFJob PyTorchJob", "Kubeflow", "kubeflow.org/v1"),
    ("kubeflow.org", "v1alpha1 v1alpha2", "MPIJob", "the MPI operator", "kubeflow.org/v2beta1"),
    ("kubeflow.org", "v1alpha2 v1alpha3", "Experiment", "Katib", "kubeflow.org/v1beta1"),
    ("jobset.x-k8s.io", "v1alpha1", "JobSet", "JobSet", "jobset.x-k8s.io/v1alpha2"),
    (
        "sparkoperator.k8s.io",
        "v1alpha1 v1beta1",
        "SparkApplication ScheduledSparkApplication",
        "the Spark operator",
        "sparkoperator.k8s.io/v1beta2",
    ),
    ("serving.kubeflow.org", "v1alpha2 v1beta1", "InferenceService", "KServe", "serving.kserve.io/v1beta1"),
    (
        "kueue.x-k8s.io",
        "v1alpha1 v1alpha2",
        "ClusterQueue LocalQueue ResourceFlavor",
        "Kueue",
        "kueue.x-k8s.io/v1beta2",
    ),
)
_REMOVED = {(old, kind): (minor, new) for old, kinds, minor, new in _OF_KUBERNETES for kind in kinds.split()}
_DROPPED = {
    (f"{group}/{version}", kind): (operator, new)
    for group, versions, kinds, operator, new in _OF_OPERATORS
    for version in versions.split()
    for kind in kinds.split()
}


def is_old(obj: Object) -> bool:
    key = as_text(obj.get("apiVersion")), group_kind(obj)[1]
    return key in _REMOVED or key in _DROPPED


def findings(obj: Object, version: tuple[int, int]) -> list[Finding]:
    """An operator's is a warning, since the cluster may run an old release of it."""
    key = old, kind = as_text(obj.get("apiVersion")), group_kind(obj)[1]
    if key in _DROPPED:
        operator, new = _DROPPED[key]
        message = f"current releases of {operator} do not serve {old}; write {new}, whose fields may differ"
        return [Finding(RULE, Severity.WARN, ("apiVersion",), message)]
    if key not in _REMOVED or version < (1, _REMOVED[key][0]):
        return []
    minor, new = _REMOVED[key]
    group = new.partition("/")[0]
    if (group, kind) not in KNOWN.kinds and (group, kind) not in KNOWN.sources:
        return []
    if group == "resource.k8s.io":
        served = "v1" if version >= (1, 34) else "v1beta1" if version >= (1, 32) else "v1alpha3"
        new = f"{group}/{served if version >= (1, 31) else 'v1alpha2'}, whose fields differ"
    elif group == "apps" and not get(obj, ("spec", "selector")):
        new += ", and add spec.selector"
    message = f"{old} was removed for {kind} in Kubernetes 1.{minor}; write {new}"
    severity = Severity.DENY if minor <= _OLDEST_IN_USE else Severity.WARN
    return [Finding(RULE, severity, ("apiVersion",), message)]
