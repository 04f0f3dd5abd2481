"""Kubernetes' own PodGroups, for the minimum that their author gave."""

from webhook.fields import as_int, get
from webhook.view.source import Source, as_kept

NATIVE_GROUPS = Source(
    "scheduling.k8s.io",
    ("v1beta1", "v1alpha3", "v1alpha2"),
    "PodGroup",
    "podgroups",
    keep=lambda obj: as_int(get(obj, ("spec", "schedulingPolicy", "gang", "minCount"))),
    build=as_kept,
    fields=("spec.schedulingPolicy",),
    namespaced=True,
)
