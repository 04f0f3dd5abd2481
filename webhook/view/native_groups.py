"""Kubernetes' own PodGroups, for the minimum that their author gave."""

from webhook.fields import Object, as_int, get
from webhook.view.source import Source, as_kept


def _minimum(obj: Object) -> int | None:
    return as_int(get(obj, ("spec", "schedulingPolicy", "gang", "minCount")))


NATIVE_GROUPS = Source(
    "scheduling.k8s.io",
    ("v1beta1", "v1alpha3", "v1alpha2"),
    "PodGroup",
    "podgroups",
    keep=_minimum,
    build=as_kept,
    fields=("spec.schedulingPolicy",),
    namespaced=True,
)
