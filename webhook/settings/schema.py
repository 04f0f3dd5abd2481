"""The settings file, as JSON Schema. muster and the chart validate with it, and docs/settings.md shows it."""

from webhook.catalog import KNOWN, QUEUES
from webhook.config import Mode
from webhook.config.schema_parts import FLAG, QUANTITIES, TEXT, list_of, map_of, section
from webhook.fields import Object
from webhook.resources import names
from webhook.settings.defaults import DEFAULTS

# An unquoted `off` is YAML for false.
_MODE = {"enum": [*(mode.value for mode in Mode), False]}
_SIZES = dict.fromkeys(names.SECTIONS, QUANTITIES)
_PATH = TEXT | {
    "pattern": r"^([\w-]+|\*)(\[\*\]|\.([\w-]+|\*))*$",
    "title": "a path such as spec.workers[*].template",
}

_SIDECAR = section(
    {
        "name": TEXT,
        "init": FLAG,
        **_SIZES,
        **dict.fromkeys(("namespaceLabels", "podLabels", "podAnnotations"), map_of(TEXT)),
    },
    required=["name"],
)
_POD_SET = section(
    {"template": _PATH, "replicas": _PATH, "size": _PATH, "mainContainer": TEXT, "optional": FLAG},
    required=["template"],
)
_KIND = section(
    {
        **dict.fromkeys(("group", "version", "kind", "resource"), TEXT),
        "podSets": {"type": "array", "minItems": 1, "items": _POD_SET},
        "minAvailable": _PATH,
        "gang": FLAG,
    },
    required=["group", "version", "kind", "resource", "podSets"],
)
_TAINT = section(
    {
        "key": TEXT,
        "value": {"type": "string"},
        "effect": {"enum": ["NoSchedule", "NoExecute", "PreferNoSchedule"]},
    },
    required=["key", "effect"],
)
_NODE_POOL = section(
    {
        "name": TEXT,
        "labels": map_of({"type": "string"}),
        "taints": list_of(_TAINT),
        "allocatable": QUANTITIES,
        "maxNodes": {"type": "integer", "minimum": 0},
    }
)

KEYS: dict[str, Object] = {
    "mode": {
        **_MODE,
        "default": DEFAULTS.mode.value,
        "description": "The mode of every namespace that has no label",
    },
    "rules": {
        **section(dict.fromkeys(DEFAULTS.rules, _MODE)),
        "description": "The mode of each rule, where it is not to be [its default](rules.md)",
    },
    "allowSkippingChecks": {
        **FLAG,
        "default": DEFAULTS.allow_skipping_checks,
        "description": "Lets `muster.dev/skip` name checks as well as repairs",
    },
    "gpuResource": {
        **TEXT,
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
        **section(dict.fromkeys(DEFAULTS.injected, section(_SIZES))),
        "description": "The sizes of the containers that operators add",
    },
    "sidecars": {**list_of(_SIDECAR), "description": "Containers that your site adds"},
    "kinds": {**list_of(_KIND), "description": "Your own kinds"},
    "schedulers": {
        **map_of({"enum": [*KNOWN.schedulers, "none"]}),
        "description": "Values of `schedulerName` beyond [the usual ones](schedulers.md), each mapped to "
        + ", ".join(f"`{name}`" for name in KNOWN.schedulers)
        + " or `none`",
    },
    "podGroups": {
        **FLAG,
        "default": DEFAULTS.pod_groups,
        "description": "Whether `muster podgroups` is running. The chart sets it from `podGroups.enabled`",
    },
    "nodePools": {
        **list_of(_NODE_POOL),
        "description": "[Nodes that an autoscaler could add](placement.md#nodes-to-come)",
    },
    "ignoredResources": {
        **list_of(TEXT),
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
        **section(_SIZES),
        "description": "The `requests` and `limits` that KServe gives to a container that has none, if "
        "they are not 1 cpu and 2Gi",
    },
    **{queue.name: queue.setting for queue in QUEUES if queue.setting},
}
SCHEMA = section(KEYS)
