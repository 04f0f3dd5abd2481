"""The settings file, as JSON Schema. muster and the chart validate with it, and docs/settings.md shows it."""

from collections.abc import Iterable

from webhook.faults.declarations import Mode
from webhook.fields import Object
from webhook.gang.schedulers import PLANNERS
from webhook.resources import names
from webhook.settings.values import DEFAULTS


# A map, a list or a flag that is written with no value counts as an empty one.
def _map(values: Object) -> Object:
    return {"type": ["object", "null"], "additionalProperties": values}


def _section(keys: Object, required: Iterable[str] = ()) -> Object:
    shape = {"type": "object", "required": [*required]} if required else {"type": ["object", "null"]}
    return shape | {"additionalProperties": False, "properties": keys}


def _list(items: Object) -> Object:
    return {"type": ["array", "null"], "items": items}


_FLAG = {"type": ["boolean", "null"]}
_TEXT = {"type": "string", "minLength": 1}
# An unquoted `off` is YAML for false.
_MODE = {"enum": [*(mode.value for mode in Mode), False]}
# `anyOf` puts an error at the map, and not at a name that may itself have dots.
_QUANTITIES = {"type": ["object", "null"], "anyOf": [_map({"type": ["string", "number"]})]}
_SIZES = dict.fromkeys(names.SECTIONS, _QUANTITIES)
_PATH = _TEXT | {
    "pattern": r"^([\w-]+|\*)(\[\*\]|\.([\w-]+|\*))*$",
    "title": "a path such as spec.workers[*].template",
}
_ACCOUNT = _TEXT | {
    "pattern": r"^[a-z0-9-]+/[a-z0-9.-]+$",
    "title": "a namespace and a name, such as kueue-system/kueue-controller-manager",
}

_SIDECAR = _section(
    {
        "name": _TEXT,
        "init": _FLAG,
        **_SIZES,
        **dict.fromkeys(("namespaceLabels", "podLabels", "podAnnotations"), _map(_TEXT)),
    },
    required=["name"],
)
_POD_SET = _section(
    {"template": _PATH, "replicas": _PATH, "size": _PATH, "mainContainer": _TEXT, "optional": _FLAG},
    required=["template"],
)
_KIND = _section(
    {
        **dict.fromkeys(("group", "version", "kind", "resource"), _TEXT),
        "podSets": {"type": "array", "minItems": 1, "items": _POD_SET},
        "minAvailable": _PATH,
        "gang": _FLAG,
    },
    required=["group", "version", "kind", "resource", "podSets"],
)
_TAINT = _section(
    {
        "key": _TEXT,
        "value": {"type": "string"},
        "effect": {"enum": ["NoSchedule", "NoExecute", "PreferNoSchedule"]},
    },
    required=["key", "effect"],
)
_NODE_POOL = _section(
    {
        "name": _TEXT,
        "labels": _map({"type": "string"}),
        "taints": _list(_TAINT),
        "allocatable": _QUANTITIES,
        "maxNodes": {"type": "integer", "minimum": 0},
    }
)
_SELECTOR = _section(
    {
        "matchLabels": _map({"type": "string"}),
        "matchExpressions": _list(
            _section(
                {
                    "key": _TEXT,
                    "operator": {"enum": ["In", "NotIn", "Exists", "DoesNotExist"]},
                    "values": _list({"type": "string"}),
                },
                required=["key", "operator"],
            )
        ),
    }
)
_TRANSFORMATION = _section(
    {
        "input": _TEXT,
        "strategy": {"enum": ["Retain", "Replace"]},
        "multiplyBy": _TEXT,
        "outputs": _QUANTITIES,
    },
    required=["input"],
)
_KUEUES_RESOURCES = _section(
    {
        "excludeResourcePrefixes": _list(_TEXT),
        "transformations": _list(_TRANSFORMATION),
        "quotaCheckStrategy": {"enum": ["BlockUndeclared", "IgnoreUndeclared"]},
        "deviceClassMappings": _list({"type": "object"}),
    }
)

KEYS: dict[str, Object] = {
    "mode": {
        **_MODE,
        "default": DEFAULTS.mode.value,
        "description": "The mode of every namespace that has no label",
    },
    "rules": {
        **_section(dict.fromkeys(DEFAULTS.rules, _MODE)),
        "description": "The mode of each rule, where it is not to be [its default](rules.md)",
    },
    "allowSkippingChecks": {
        **_FLAG,
        "default": DEFAULTS.allow_skipping_checks,
        "description": "Lets `muster.dev/skip` name checks as well as repairs",
    },
    "gpuResource": {
        **_TEXT,
        "pattern": "^[^/]+/[^/]+$",
        "title": "a device name such as nvidia.com/gpu",
        "default": DEFAULTS.gpu_resource,
        "description": "What `gpu` is renamed to",
    },
    "podLevelResources": {
        "enum": ["auto", "true", "false", True, False],
        "default": "auto",
        "description": "Whether the cluster honours a pod's own `resources`. `auto` means from 1.34; "
        "use `true` or `false` where the feature gate was changed",
    },
    "injectedContainers": {
        **_section(dict.fromkeys(DEFAULTS.injected, _section(_SIZES))),
        "description": "The sizes of the containers that operators add",
    },
    "sidecars": {**_list(_SIDECAR), "description": "Containers that your site adds"},
    "kinds": {**_list(_KIND), "description": "Your own kinds"},
    "schedulers": {
        **_map({"enum": [*PLANNERS, "none"]}),
        "description": "Values of `schedulerName` beyond [the usual ones](schedulers.md), each mapped to "
        + ", ".join(f"`{name}`" for name in PLANNERS)
        + " or `none`",
    },
    "podGroups": {
        **_FLAG,
        "default": DEFAULTS.pod_groups,
        "description": "Whether `muster podgroups` is running. The chart sets it from `podGroups.enabled`",
    },
    "nodePools": {
        **_list(_NODE_POOL),
        "description": "[Nodes that an autoscaler could add](placement.md#nodes-to-come)",
    },
    "ignoredResources": {
        **_list(_TEXT),
        "description": "More resources that no node need list, because a scheduler extender serves "
        "them. A `*` stands for any text",
    },
    "extendedResourceToleration": {
        "type": "boolean",
        "default": DEFAULTS.extended_resource_toleration,
        "description": "Whether the cluster lets a pod tolerate the taint that is named after a "
        "device that it asks for, as GKE and EKS do",
    },
    "kserveDefaults": {
        **_section(_SIZES),
        "description": "The `requests` and `limits` that KServe gives to a container that has none, if "
        "they are not 1 cpu and 2Gi",
    },
    "kueue": {
        **_section(
            {
                "kinds": _list(_TEXT),
                "resources": _KUEUES_RESOURCES,
                "managedJobsNamespaceSelector": _SELECTOR,
                "serviceAccount": _ACCOUNT,
            }
        ),
        "description": "[Kueue's account and configuration](queues.md#the-kueue-setting)",
    },
}
SCHEMA = _section(KEYS)
