"""The webhook configurations that send requests to muster. A test keeps the chart's the same."""

from collections.abc import Callable

from certs.keeper import FIRST
from webhook.catalog import kinds_known
from webhook.config import Settings
from webhook.fields import Object
from webhook.kinds.kind import Kind

_OWNED = (
    "has(object.metadata.ownerReferences) && "
    "object.metadata.ownerReferences.exists(o, has(o.controller) && o.controller)"
)
_MIRROR = "has(object.metadata.annotations) && 'kubernetes.io/config.mirror' in object.metadata.annotations"
_NEW_WITH_BLOCK = "request.operation == 'CREATE' && has(object.spec.resources)"
# A person's pod is looked at, whatever owner it claims.
_NEW_FROM_PERSON = "(request.operation == 'CREATE' && !request.userInfo.username.startsWith('system:'))"
_POD_CONDITIONS = {
    "mutate": f"{_NEW_FROM_PERSON} || ((!({_OWNED}) || ({_NEW_WITH_BLOCK})) && !({_MIRROR}))",
    "validate": f"{_NEW_FROM_PERSON} || (!({_OWNED}) && !({_MIRROR}))",
}
# House rules also look at a pod that any account but Kubernetes' own gives an owner.
_NEW_FROM_AN_ACCOUNT = (
    "(request.operation == 'CREATE' && "
    "!request.userInfo.username.matches('^system:(kube-controller-manager|node:|serviceaccount:kube-system:)'))"
)
# A Workflow has no status subresource, so each step that it takes is an update of the whole, labels too.
_WORKLOAD_CONDITION = (
    "request.resource.resource != 'workflows' || request.operation != 'UPDATE' || "
    "!has(object.spec) || !has(oldObject.spec) || object.spec != oldObject.spec"
)
# An UPDATE is sent if it changes more than finalizers, status and managedFields, or if a loop over it could
# pass the API server's limit on cost. A file that drops what a repair has moved changes no more than those,
# and one that is applied again gets its warnings again. So it is also sent if two of these three hold:
# it leaves finalizers and status alone; the object has a record of ours; the client is one that
# updates/sender.py knows to have a file, or one that applies a spec server-side, or did until now.
_WORTH_A_LOOK = """
request.operation != 'UPDATE' ||
[object, oldObject].exists(o,
  size(o) > 100 || (has(o.metadata.managedFields) && size(o.metadata.managedFields) > 100)) ||
object.exists(k, !(k in ['metadata', 'status']) && !(k in oldObject && object[k] == oldObject[k])) ||
oldObject.exists(k, k != 'status' && !(k in object)) ||
[object, oldObject].exists(o, o.metadata.exists(k,
  !(k in ['finalizers', 'generation', 'managedFields']) &&
  !(k in object.metadata && k in oldObject.metadata && object.metadata[k] == oldObject.metadata[k]))) ||
[
  (has(object.status) ? object.status : null) == (has(oldObject.status) ? oldObject.status : null) &&
    (has(object.metadata.finalizers) ? object.metadata.finalizers : null) ==
    (has(oldObject.metadata.finalizers) ? oldObject.metadata.finalizers : null),
  has(object.metadata.annotations) &&
    ['repairs', 'moved', 'wired'].exists(k, 'muster.dev/' + k in object.metadata.annotations),
  has(request.options.fieldManager) && (
    request.options.fieldManager.contains('helm') ||
    request.options.fieldManager in
      ['kubectl-client-side-apply', 'argocd-controller', 'argocd-application-controller'] ||
    [object, oldObject].exists(o, has(o.metadata.managedFields) && o.metadata.managedFields.exists(m,
      has(m.manager) && m.manager == request.options.fieldManager && m.operation == 'Apply' &&
      has(m.fieldsV1) && m.fieldsV1.exists(k, !(k in ['f:metadata', 'f:status'])))))
].filter(holds, holds).size() >= 2
"""


def configurations(
    name: str, settings: Settings, client_config: Callable[[str], Object], excluded: list[str]
) -> list[Object]:
    """The mutating and the validating one. `client_config` says how to reach a path such as /mutate."""
    known = kinds_known(settings)
    pods, workloads = [k for k in known if k.resource == "pods"], [k for k in known if k.resource != "pods"]

    conditions = dict(_POD_CONDITIONS)
    if settings.house_rules:
        conditions["validate"] = f"{_NEW_FROM_AN_ACCOUNT} || {conditions['validate']}"

    def webhook(verb: str, prefix: str, handled: list[Kind], condition: str) -> Object:
        # One expression, because the API server pays for every one on every Pod.
        expression = f"({condition}) && ({' '.join(_WORTH_A_LOOK.split())})"
        return {
            "name": f"{prefix}.{verb}.muster.dev",
            "admissionReviewVersions": ["v1"],
            "clientConfig": client_config(f"/{verb}"),
            "failurePolicy": "Ignore",
            "matchPolicy": "Equivalent",
            "sideEffects": "None",
            "timeoutSeconds": 5,
            "namespaceSelector": {
                "matchExpressions": [
                    {"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": excluded}
                ]
            },
            "matchConditions": [{"name": "worth-a-look", "expression": expression}],
            "rules": [_rule(kind, verb) for kind in handled],
            **({"reinvocationPolicy": "IfNeeded"} if verb == "mutate" else {}),
        }

    return [
        {
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": kind,
            "metadata": {"name": FIRST + name if verb == "mutate" else name},
            "webhooks": [
                webhook(verb, "pods", pods, conditions[verb]),
                webhook(verb, "workloads", workloads, _WORKLOAD_CONDITION),
            ],
        }
        for verb, kind in (
            ("mutate", "MutatingWebhookConfiguration"),
            ("validate", "ValidatingWebhookConfiguration"),
        )
    ]


def _rule(kind: Kind, verb: str) -> Object:
    resizes = ["pods/resize"] if kind.resource == "pods" and verb == "validate" else []
    return {
        "apiGroups": [kind.group],
        "apiVersions": list(kind.versions),
        "resources": [kind.resource, *resizes],
        "operations": ["CREATE", "UPDATE"],
        "scope": "Namespaced" if kind.namespaced else "Cluster",
    }
