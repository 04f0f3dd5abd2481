"""Whether a webhook may add a container to a pod, by the marks that turn such webhooks on."""

import re

from webhook.fields import Object, annotations_of, labels_of
from webhook.gang.sizing import site_sidecars
from webhook.kinds.context import Context
from webhook.kinds.pod_set import PodSet
from webhook.pacing import count_work
from webhook.view.namespaces import NAMESPACES

# Istio, Linkerd, Consul, Kuma, Vault, OpenTelemetry and most others have "inject" in theirs.
_SWITCH = re.compile(r"[Ii]nject|istio\.io/rev|dapr\.io/enabled|gke-(gcsfuse|parallelstore)/volumes")
_OFF = ("false", "disabled", "off", "no")
# For each mesh, the switch by which a pod outranks its namespace.
_OPT_OUTS = {"istio": "sidecar.istio.io/inject", "linkerd": "linkerd.io/inject"}


def may_get_a_container(pod_set: PodSet, context: Context) -> bool:
    view = context.view
    if pod_set.operator.injected or site_sidecars(pod_set, context) or NAMESPACES.name in view.unreadable:
        return True
    marks = _marks(pod_set, context)
    declined = [mesh for mesh, key in _OPT_OUTS.items() if _is_off(marks.get(key))]
    return any(
        _SWITCH.search(key) and not _is_off(value) and not any(mesh in key for mesh in declined)
        for key, value in marks.items()
    )


def names_a_switch(pod_set: PodSet, context: Context) -> bool:
    """Whatever its value: that is enough to doubt a denial."""
    return any(map(_SWITCH.search, _marks(pod_set, context)))


def _marks(pod_set: PodSet, context: Context) -> Object:
    of_namespace: Object = context.view[NAMESPACES].get(context.namespace, {})
    marks = of_namespace | annotations_of(pod_set.template) | labels_of(pod_set.template)
    count_work(len(marks))
    return marks


def _is_off(value: object) -> bool:
    return isinstance(value, str | bool) and str(value).lower() in _OFF
