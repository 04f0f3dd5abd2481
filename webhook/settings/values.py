"""The settings as the engine reads them, and their defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from webhook.faults.declarations import Mode
from webhook.fields import Object
from webhook.kinds import KINDS
from webhook.kinds.declared import DeclaredKind
from webhook.queues.kueue_config import KueueConfig
from webhook.resources.pod import Injected
from webhook.rules.registry import RULES
from webhook.view.pools import Pool


class SettingsError(ValueError):
    pass


class Sidecar(NamedTuple):
    """A container that the site injects into the pods that match all three selectors."""

    container: Injected
    namespace_labels: Object
    pod_labels: Object
    pod_annotations: Object


_INJECTED = {each.name: each.container for kind in KINDS for each in kind.injects}
_SCHEDULERS = {
    "volcano": "volcano",
    "scheduler-plugins-scheduler": "coscheduling",
    "yunikorn": "yunikorn",
    "koord-scheduler": "koordinator",
    "kai-scheduler": "kai",
}
_KSERVE_DEFAULTS = {section: {"cpu": "1", "memory": "2Gi"} for section in ("requests", "limits")}
_RULES = {rule.id: rule.default for rule in RULES.values()}


@dataclass(frozen=True, slots=True)
class Settings:
    mode: Mode = Mode.ENFORCE
    rules: Mapping[str, Mode] = field(default_factory=_RULES.copy)
    allow_skipping_checks: bool = False
    gpu_resource: str = "nvidia.com/gpu"
    # None follows the cluster's version.
    pod_level_resources: bool | None = None
    injected: Mapping[str, Injected] = field(default_factory=_INJECTED.copy)
    sidecars: tuple[Sidecar, ...] = ()
    kinds: Mapping[tuple[str, str], DeclaredKind] = field(default_factory=dict)
    schedulers: Mapping[str, str] = field(default_factory=_SCHEDULERS.copy)
    pod_groups: bool = False
    node_pools: tuple[Pool, ...] = ()
    ignored_resources: tuple[str, ...] = ()
    extended_resource_toleration: bool = True
    kueue: KueueConfig = field(default_factory=KueueConfig)
    kserve_defaults: Object = field(default_factory=_KSERVE_DEFAULTS.copy)
    # The rules that the file sets to `enforce`, and does not merely leave at that.
    insisted_on: frozenset[str] = frozenset()


DEFAULTS = Settings()
