"""The settings as the engine reads them. The defaults that rest on the catalog are in `settings`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from webhook.fields import Object
from webhook.resources.pod import Injected
from webhook.view.pools import Pool


class Mode(StrEnum):
    ENFORCE = "enforce"
    WARN = "warn"
    OFF = "off"


class DeclaredPodSet(NamedTuple):
    template: tuple[str, ...]
    replicas: tuple[str, ...] | None
    main_container: str
    # The pods of one replica.
    size: tuple[str, ...] | None = None
    is_optional: bool = False


class DeclaredKind(NamedTuple):
    group: str
    version: str
    kind: str
    resource: str
    pod_sets: tuple[DeclaredPodSet, ...]
    min_available: tuple[str, ...] | None
    gang: bool


class SettingsError(ValueError):
    pass


class Sidecar(NamedTuple):
    """A container that the site injects into the pods that match all three selectors."""

    container: Injected
    namespace_labels: Object
    pod_labels: Object
    pod_annotations: Object


class Exemption(NamedTuple):
    """An entry of `exceptions`."""

    rule: str
    namespace: str
    # A `*` stands for any text.
    name: str
    # Its last day, in UTC.
    until: date
    reason: str

    def covers(self, rule: str, namespace: str, name: str) -> bool:
        return (rule, namespace) == (self.rule, self.namespace) and fnmatchcase(name, self.name)


_KSERVE_DEFAULTS = {section: {"cpu": "1", "memory": "2Gi"} for section in ("requests", "limits")}


@dataclass(frozen=True, slots=True)
class Settings:
    # By rule id, by the name of a container that an operator adds, and by `schedulerName`.
    rules: Mapping[str, Mode]
    injected: Mapping[str, Injected]
    schedulers: Mapping[str, str]
    mode: Mode = Mode.ENFORCE
    allow_skipping_checks: bool = False
    gpu_resource: str = "nvidia.com/gpu"
    # None follows the cluster's version.
    pod_level_resources: bool | None = None
    sidecars: tuple[Sidecar, ...] = ()
    kinds: Mapping[tuple[str, str], DeclaredKind] = field(default_factory=dict)
    pod_groups: bool = False
    node_pools: tuple[Pool, ...] = ()
    ignored_resources: tuple[str, ...] = ()
    extended_resource_toleration: bool = True
    # By name: what each queue has made of its own key, if the file has that.
    queues: Mapping[str, Any] = field(default_factory=dict)
    kserve_defaults: Object = field(default_factory=_KSERVE_DEFAULTS.copy)
    # The rules that the file sets to `enforce`, and does not merely leave at that.
    insisted_on: frozenset[str] = frozenset()
    # A RuleBook, if the site has any.
    house_rules: Any = None
    exceptions: tuple[Exemption, ...] = ()
    # Patterns of the users whose word on an owner is taken. None goes by their names.
    controllers: tuple[str, ...] | None = None
    # The ids in `rules` that have each mode, which every review asks for.
    rules_off: frozenset[str] = field(init=False)
    rules_warning: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        for name, wanted in (("rules_off", Mode.OFF), ("rules_warning", Mode.WARN)):
            object.__setattr__(
                self, name, frozenset(rule for rule, mode in self.rules.items() if mode is wanted)
            )
