"""The `kueue` setting, most of whose keys are those of Kueue's own configuration."""

from webhook.fields import Object, as_list, as_map, quoted
from webhook.queues.kueue_config import INTEGRATIONS, Counting, KueueConfig, Transformation, bare_kind
from webhook.resources import quantity
from webhook.rules.suggestions import did_you_mean
from webhook.settings.values import SettingsError


def kueue_from(given: Object, declared_kinds: list[str]) -> KueueConfig:
    kinds, known = given.get("kinds"), [*(kind for _, kind in INTEGRATIONS), *declared_kinds]
    for index, name in enumerate(as_list(kinds)):
        # A name with its group may be of a framework that is newer than muster.
        if name.isalnum() and name.lower() not in map(str.lower, known):
            hint = did_you_mean(name, known)
            raise SettingsError(f"kueue.kinds[{index}]: {quoted(name)} is no kind that Kueue manages{hint}")
    return KueueConfig(
        None if kinds is None else frozenset(map(bare_kind, kinds)),
        _counting(as_map(given["resources"])) if "resources" in given else None,
        given.get("managedJobsNamespaceSelector"),
        given.get("serviceAccount", KueueConfig().account),
    )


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
