"""From a settings document to Settings. What a schema cannot say is checked on the way."""

from functools import cache
from typing import Any

import fastjsonschema

from webhook.catalog import QUEUES
from webhook.config import DeclaredKind, DeclaredPodSet, Mode, Settings, SettingsError, Sidecar
from webhook.fields import Object, as_list, as_map, quoted
from webhook.resources import amounts, names
from webhook.resources.pod import Injected
from webhook.settings import house
from webhook.settings.defaults import DEFAULTS
from webhook.settings.mistakes import describe, hint, quantity_mistake
from webhook.settings.schema import KEYS, SCHEMA
from webhook.view.pools import Pool, fixed_labels, lasting_taints


@cache
def _validator() -> Any:
    return fastjsonschema.compile(SCHEMA, use_default=False)


def settings_from(document: Any) -> Settings:
    try:
        _validator()(document)
    except fastjsonschema.JsonSchemaValueException as error:
        raise SettingsError(describe(error, document)) from None
    given = {key: document.get(key, schema.get("default")) for key, schema in KEYS.items()}
    gpu = given["gpuResource"]
    if not (names.is_valid(gpu) and names.is_device(gpu)):
        raise SettingsError(f"gpuResource: {quoted(gpu)} is not {KEYS['gpuResource']['title']}")
    resized = {
        name: _container(name, as_map(entry), f"injectedContainers.{name}", DEFAULTS.injected[name].init)
        for name, entry in as_map(given["injectedContainers"]).items()
    }
    sidecars = [_sidecar(entry, f"sidecars[{i}]") for i, entry in enumerate(as_list(given["sidecars"]))]
    kinds = [_kind(entry, f"kinds[{i}]") for i, entry in enumerate(as_list(given["kinds"]))]
    pools = [_pool(as_map(entry), f"nodePools[{i}]") for i, entry in enumerate(as_list(given["nodePools"]))]
    schedulers = {**DEFAULTS.schedulers, **as_map(given["schedulers"])}
    pod_level = given["podLevelResources"]
    house_rules = house.house_rules(as_list(given["houseRules"]))
    modes = {**DEFAULTS.rules, **{rule["id"]: Mode.ENFORCE for rule in as_list(given["houseRules"])}}
    for rule, mode in as_map(given["rules"]).items():
        if rule not in modes:
            raise SettingsError(f"rules: unknown key {quoted(rule)}; {hint(rule, modes)}")
        modes[rule] = _mode(mode)
    return Settings(
        mode=_mode(given["mode"]),
        rules=modes,
        house_rules=house_rules,
        exceptions=house.exceptions(as_list(given["exceptions"]), list(modes)),
        controllers=None if given["controllers"] is None else tuple(given["controllers"]),
        insisted_on=frozenset(rule for rule, mode in as_map(given["rules"]).items() if mode == Mode.ENFORCE),
        allow_skipping_checks=bool(given["allowSkippingChecks"]),
        gpu_resource=gpu,
        pod_level_resources=None if pod_level == "auto" else pod_level in (True, "true"),
        injected={**DEFAULTS.injected, **resized},
        sidecars=tuple(sidecars),
        kinds={(kind.group, kind.kind): kind for kind in kinds},
        schedulers={name: scheduler for name, scheduler in schedulers.items() if scheduler != "none"},
        pod_groups=bool(given["podGroups"]),
        node_pools=tuple(pools),
        ignored_resources=tuple(as_list(given["ignoredResources"])),
        extended_resource_toleration=given["extendedResourceToleration"],
        kserve_defaults=_kserve_defaults(given["kserveDefaults"]),
        queues={
            queue.name: queue.parse_setting(as_map(given[queue.name]), [kind.kind for kind in kinds])
            for queue in QUEUES
            if queue.setting and given[queue.name]
        },
    )


def _kserve_defaults(given: Object | None) -> Object:
    _container("", as_map(given), "kserveDefaults", init=False)
    return dict(DEFAULTS.kserve_defaults if given is None else given)


def _mode(written: Any) -> Mode:
    return Mode.OFF if written is False else Mode(written)


def _container(name: str, entry: Object, where: str, init: bool) -> Injected:
    for section in names.SECTIONS:
        if mistake := quantity_mistake(as_map(entry.get(section))):
            raise SettingsError(f"{where}.{section}: {mistake}")
    return Injected(name, amounts.read(entry.get("requests")), amounts.read(entry.get("limits")), init)


def _sidecar(entry: Object, where: str) -> Sidecar:
    container = _container(entry["name"], entry, where, bool(entry.get("init")))
    selectors = (as_map(entry.get(on)) for on in ("namespaceLabels", "podLabels", "podAnnotations"))
    return Sidecar(container, *selectors)


def _pool(entry: Object, where: str) -> Pool:
    if mistake := quantity_mistake(as_map(entry.get("allocatable")), also=("pods",)):
        raise SettingsError(f"{where}.allocatable: {mistake}")
    labels, taints = as_map(entry.get("labels")), lasting_taints(as_list(entry.get("taints")))
    most = int(entry["maxNodes"]) if "maxNodes" in entry else None
    return Pool(fixed_labels(labels), taints, amounts.read(entry.get("allocatable")), {}, most, dict(labels))


def _kind(entry: Object, where: str) -> DeclaredKind:
    pod_sets = tuple(_pod_set(each, f"{where}.podSets[{i}]") for i, each in enumerate(entry["podSets"]))
    minimum = _count_path(entry, "minAvailable", where, most_stars=0)
    identity = entry["group"], entry["version"], entry["kind"], entry["resource"]
    return DeclaredKind(*identity, pod_sets, minimum, bool(entry.get("gang")))


def _pod_set(entry: Object, where: str) -> DeclaredPodSet:
    template = _steps(entry["template"])
    replicas = _count_path(entry, "replicas", where, most_stars=template.count("*"))
    size = _count_path(entry, "size", where, most_stars=template.count("*"))
    main_container, is_optional = entry.get("mainContainer", ""), bool(entry.get("optional"))
    return DeclaredPodSet(template, replicas, main_container, size, is_optional)


def _count_path(entry: Object, key: str, where: str, most_stars: int) -> tuple[str, ...] | None:
    if key not in entry:
        return None
    if _steps(entry[key]).count("*") > most_stars:
        raise SettingsError(f"{where}.{key}: {quoted(entry[key])} may have at most {most_stars} *")
    return _steps(entry[key])


def _steps(path: str) -> tuple[str, ...]:
    return tuple(path.replace("[*]", ".*").split("."))
