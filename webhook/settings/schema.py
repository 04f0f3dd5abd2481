"""The settings file, as JSON Schema. muster and the chart validate with it, and docs/settings.md shows it."""

from webhook.catalog import KNOWN, QUEUES
from webhook.config import Mode
from webhook.config.schema_parts import ANY_TEXT, FLAG, QUANTITIES, TEXT, described, list_of, map_of, section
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
_DEVICE = TEXT | {"pattern": "^[^/]+/[^/]+$", "title": "a device name such as nvidia.com/gpu"}
_EFFECT = {"enum": ["NoSchedule", "NoExecute", "PreferNoSchedule"]}
_SELECTORS = dict.fromkeys(("namespaceLabels", "podLabels", "podAnnotations"), map_of(TEXT))
_NAMES = dict.fromkeys(("group", "version", "kind", "resource"), TEXT)
_SCHEDULERS = ", ".join(f"`{name}`" for name in KNOWN.schedulers)

_SIDECAR = section(name=TEXT, init=FLAG, **_SIZES, **_SELECTORS, required=["name"])
_POD_SET = section(
    template=_PATH, replicas=_PATH, size=_PATH, mainContainer=TEXT, optional=FLAG, required=["template"]
)
_POD_SETS = {"type": "array", "minItems": 1, "items": _POD_SET}
_KIND = section(**_NAMES, podSets=_POD_SETS, minAvailable=_PATH, gang=FLAG, required=[*_NAMES, "podSets"])
_TAINT = section(key=TEXT, value=ANY_TEXT, effect=_EFFECT, required=["key", "effect"])
_COUNT = {"type": "integer", "minimum": 0}
_NODE_POOL = section(
    name=TEXT, labels=map_of(ANY_TEXT), taints=list_of(_TAINT), allocatable=QUANTITIES, maxNodes=_COUNT
)

_LABEL = r"^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$"
_WORDS = TEXT | {"pattern": r"\S", "title": "a few words"}
_ID = TEXT | {"pattern": _LABEL, "title": "an id of lower-case letters, digits and dashes"}
_HOUSE_RULE = section(id=_ID, when=TEXT, message=_WORDS, required=["id", "when", "message"])
_EXCEPTION = section(
    rule=TEXT,
    namespace=TEXT | {"pattern": _LABEL, "title": "the name of a namespace"},
    name=TEXT,
    until={"title": "a day such as 2027-02-01"},
    reason=_WORDS,
    required=["rule", "namespace", "until", "reason"],
)

KEYS: dict[str, Object] = {
    "mode": described(_MODE, "The mode of every namespace that has no label", DEFAULTS.mode.value),
    "rules": described(
        map_of(_MODE),
        "The mode of each rule, where it is not to be [its default](rules.md)",
    ),
    "houseRules": described(list_of(_HOUSE_RULE), "[Your own rules](house-rules.md)"),
    "exceptions": described(
        list_of(_EXCEPTION), "[Who is let off a rule](house-rules.md#exceptions), and until when"
    ),
    "controllers": described(
        list_of(TEXT), "The users that [make the parts of workloads](house-rules.md#what-is-judged)"
    ),
    "allowSkippingChecks": described(
        FLAG, "Lets `muster.dev/skip` name checks as well as repairs", DEFAULTS.allow_skipping_checks
    ),
    "gpuResource": described(_DEVICE, "What `gpu` is renamed to", DEFAULTS.gpu_resource),
    "podLevelResources": described(
        {"enum": ["auto", "true", "false", True, False]},
        "Whether the cluster honours a pod's own `resources`. `auto` means from 1.34; "
        "use `true` or `false` where the feature gate was changed",
        "auto",
    ),
    "injectedContainers": described(
        section(**dict.fromkeys(DEFAULTS.injected, section(**_SIZES))),
        "The sizes of the containers that operators add",
    ),
    "sidecars": described(list_of(_SIDECAR), "Containers that your site adds"),
    "kinds": described(list_of(_KIND), "Your own kinds"),
    "schedulers": described(
        map_of({"enum": [*KNOWN.schedulers, "none"]}),
        "Values of `schedulerName` beyond [the usual ones](schedulers.md), each mapped to "
        f"{_SCHEDULERS} or `none`",
    ),
    "podGroups": described(
        FLAG,
        "Whether `muster podgroups` is running. The chart sets it from `podGroups.enabled`",
        DEFAULTS.pod_groups,
    ),
    "nodePools": described(
        list_of(_NODE_POOL), "[Nodes that an autoscaler could add](placement.md#nodes-to-come)"
    ),
    "ignoredResources": described(
        list_of(TEXT),
        "More resources that no node need list, because a scheduler extender serves them. "
        "A `*` stands for any text",
    ),
    "extendedResourceToleration": described(
        {"type": "boolean"},
        "Whether the cluster lets a pod tolerate the taint that is named after a device that it asks for, "
        "as GKE and EKS do",
        DEFAULTS.extended_resource_toleration,
    ),
    "kserveDefaults": described(
        section(**_SIZES),
        "The `requests` and `limits` that KServe gives to a container that has none, if they are not "
        "1 cpu and 2Gi",
    ),
    **{queue.name: queue.setting for queue in QUEUES if queue.setting},
}
SCHEMA = section(**KEYS)
