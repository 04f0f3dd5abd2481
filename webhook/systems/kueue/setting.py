"""The `kueue` setting, most of whose keys are those of Kueue's own configuration."""

from webhook.config import SettingsError
from webhook.config.schema_parts import ANY_TEXT, QUANTITIES, TEXT, described, list_of, map_of, section
from webhook.faults.suggestions import did_you_mean
from webhook.fields import Object, as_list, as_map, quoted
from webhook.resources import quantity
from webhook.systems.kueue.config import INTEGRATIONS, Counting, KueueConfig, Transformation

_ACCOUNT = TEXT | {
    "pattern": r"^[a-z0-9-]+/[a-z0-9.-]+$",
    "title": "a namespace and a name, such as kueue-system/kueue-controller-manager",
}
_OPERATOR = {"enum": ["In", "NotIn", "Exists", "DoesNotExist"]}
_EXPRESSION = section(key=TEXT, operator=_OPERATOR, values=list_of(ANY_TEXT), required=["key", "operator"])
_SELECTOR = section(matchLabels=map_of(ANY_TEXT), matchExpressions=list_of(_EXPRESSION))
_STRATEGY = {"enum": ["Retain", "Replace"]}
_TRANSFORMATION = section(
    input=TEXT, strategy=_STRATEGY, multiplyBy=TEXT, outputs=QUANTITIES, required=["input"]
)
_RESOURCES = section(
    excludeResourcePrefixes=list_of(TEXT),
    transformations=list_of(_TRANSFORMATION),
    quotaCheckStrategy={"enum": ["BlockUndeclared", "IgnoreUndeclared"]},
    deviceClassMappings=list_of({"type": "object"}),
)
_KEYS = section(
    kinds=list_of(TEXT), resources=_RESOURCES, managedJobsNamespaceSelector=_SELECTOR, serviceAccount=_ACCOUNT
)
SCHEMA = described(_KEYS, "[Kueue's account and configuration](queues.md#the-kueue-setting)")


def kueue_from(given: Object, declared_kinds: list[str]) -> KueueConfig:
    kinds, known = given.get("kinds"), [*(kind for _, kind in INTEGRATIONS), *declared_kinds]
    for index, name in enumerate(as_list(kinds)):
        # A name with its group may be of a framework that is newer than muster.
        if name.isalnum() and name.lower() not in map(str.lower, known):
            hint = did_you_mean(name, known)
            raise SettingsError(f"kueue.kinds[{index}]: {quoted(name)} is no kind that Kueue manages{hint}")
    return KueueConfig(
        None if kinds is None else frozenset(map(_bare_kind, kinds)),
        _counting(as_map(given["resources"])) if "resources" in given else None,
        given.get("managedJobsNamespaceSelector"),
        given.get("serviceAccount", KueueConfig().account),
    )


def _bare_kind(name: str) -> str:
    """Of a kind, an entry of Kueue's `frameworks` such as batch/job, or one of its `externalFrameworks`."""
    return name.rpartition("/")[2].partition(".")[0].lower()


def _counting(given: Object) -> Counting:
    rules = enumerate(as_list(given.get("transformations")))
    return Counting(
        tuple(as_list(given.get("excludeResourcePrefixes"))),
        {rule["input"]: _transformation(rule, f"kueue.resources.transformations[{i}]") for i, rule in rules},
        given.get("quotaCheckStrategy") == "IgnoreUndeclared",
        bool(given.get("deviceClassMappings")),
    )


def _transformation(rule: Object, where: str) -> Transformation:
    factors = {}
    for name, written in as_map(rule.get("outputs")).items():
        if (factor := quantity.nanos(written)) is None:
            raise SettingsError(f"{where}.outputs: {quoted(name)}: {quoted(written)} is not a quantity")
        factors[name] = factor
    return Transformation(factors, rule.get("strategy") == "Replace", rule.get("multiplyBy", ""))
