"""What Kueue keeps in its configuration file, and no API object shows."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from webhook.config import Settings
from webhook.fields import Object
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE

TIME_LIMIT_LABEL = "kueue.x-k8s.io/max-exec-time-seconds"
# The kinds that Kueue can manage, by group, and whether the configuration that it ships has them on.
INTEGRATIONS = {
    ("", "Pod"): True,
    ("batch", "Job"): True,
    ("apps", "Deployment"): True,
    ("apps", "StatefulSet"): True,
    ("jobset.x-k8s.io", "JobSet"): True,
    ("leaderworkerset.x-k8s.io", "LeaderWorkerSet"): True,
    ("kubeflow.org", "MPIJob"): True,
    ("trainer.kubeflow.org", "TrainJob"): True,
    ("workload.codeflare.dev", "AppWrapper"): True,
    ("ray.io", "RayJob"): True,
    ("ray.io", "RayCluster"): True,
    ("ray.io", "RayService"): True,
    ("kubeflow.org", "PyTorchJob"): False,
    ("kubeflow.org", "TFJob"): False,
    ("kubeflow.org", "XGBoostJob"): False,
    ("kubeflow.org", "PaddleJob"): False,
    ("kubeflow.org", "JAXJob"): False,
    ("sparkoperator.k8s.io", "SparkApplication"): False,
}


class Transformation(NamedTuple):
    # Each is a factor, and may be negative.
    outputs: Amounts
    replaces: bool
    multiplier: str


class Counting(NamedTuple):
    """Kueue's `resources`."""

    excluded_prefixes: tuple[str, ...] = ()
    transformations: Mapping[str, Transformation] = MappingProxyType({})
    ignores_undeclared: bool = False
    maps_device_classes: bool = False

    def charged_for(self, requests: Amounts) -> Amounts:
        asked = {name: size for name, size in requests.items() if not name.startswith(self.excluded_prefixes)}
        charged: Amounts = {}
        made: Amounts = {}
        for name, size in asked.items():
            rule = self.transformations.get(name)
            if rule is None or not rule.replaces:
                charged[name] = size
            if rule:
                scaled = size * asked.get(rule.multiplier, ONE) // ONE
                amounts.add_to(made, {output: scaled * by // ONE for output, by in rule.outputs.items()})
        amounts.add_to(charged, {name: max(size, 0) for name, size in made.items()})
        return charged


class KueueConfig(NamedTuple):
    """None is whatever the `kueue` setting does not give."""

    # In lower case, without their groups.
    kinds: frozenset[str] | None = None
    counting: Counting | None = None
    namespace_selector: Object | None = None
    # The namespace and name of the one that it runs as.
    account: str = "kueue-system/kueue-controller-manager"


_AS_SHIPPED = KueueConfig()


def config_in(settings: Settings) -> KueueConfig:
    found: KueueConfig = settings.queues.get("kueue", _AS_SHIPPED)
    return found


def is_its_user(user: str, settings: Settings) -> bool:
    return user == f"system:serviceaccount:{config_in(settings).account.replace('/', ':')}"
