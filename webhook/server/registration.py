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
# One expression each, because the API server pays for every one on every Pod.
_POD_CONDITIONS = {
    "mutate": f"{_NEW_FROM_PERSON} || ((!({_OWNED}) || ({_NEW_WITH_BLOCK})) && !({_MIRROR}))",
    "validate": f"{_NEW_FROM_PERSON} || (!({_OWNED}) && !({_MIRROR}))",
}
# A Workflow has no status subresource, so each step that it takes is an update of the whole.
_WORKLOAD_CONDITION = {
    "name": "more-than-a-workflows-progress",
    "expression": "request.resource.resource != 'workflows' || request.operation != 'UPDATE' || "
    "!has(object.spec) || !has(oldObject.spec) || object.spec != oldObject.spec",
}


def configurations(
    name: str, settings: Settings, client_config: Callable[[str], Object], excluded: list[str]
) -> list[Object]:
    """The mutating and the validating one. `client_config` says how to reach a path such as /mutate."""
    known = kinds_known(settings)
    pods, workloads = [k for k in known if k.resource == "pods"], [k for k in known if k.resource != "pods"]

    def webhook(verb: str, prefix: str, handled: list[Kind]) -> Object:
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
            "rules": [_rule(kind, verb) for kind in handled],
            **({"reinvocationPolicy": "IfNeeded"} if verb == "mutate" else {}),
        }

    return [
        {
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": kind,
            "metadata": {"name": FIRST + name if verb == "mutate" else name},
            "webhooks": [
                webhook(verb, "pods", pods)
                | {"matchConditions": [{"name": "worth-a-look", "expression": _POD_CONDITIONS[verb]}]},
                webhook(verb, "workloads", workloads) | {"matchConditions": [_WORKLOAD_CONDITION]},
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
