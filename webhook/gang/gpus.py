"""How many GPUs a container sees, however it asks for them."""

import re

from webhook.fields import Object, get, maps_in
from webhook.gang.claims import PodClaim
from webhook.gang.sizing import Role
from webhook.kinds.context import Context
from webhook.resources import names, pod
from webhook.resources.quantity import ONE
from webhook.resources.shared_gpus import SHARINGS, cards_of

_GPU_CLASS = re.compile(r"(gpu|mig)\.(nvidia|amd|example)\.com")
_NO_GPU_CLASS = re.compile(r"compute-domain-.*|.*\bdra\.?net\b.*")


class Gpus:
    """Of one role's containers."""

    def __init__(self, role: Role, context: Context) -> None:
        self._gpu_resource = context.settings.gpu_resource
        self._uncounted = context.known.own_gpu_prefixes
        self._claims = {each.name: each for each in role.claims}
        # The GPUs of which its scheduler gives it a part, and the container that gets them.
        self._fraction, self._fraction_owner = 0, None
        if fraction := context.known.fraction_in(role.pod_set.template):
            self._fraction = fraction.devices
            self._fraction_owner = fraction.container or role.pod_set.container_names[:1]

    def of(self, container: Object) -> int | None:
        """None if that cannot be known. One that asks for none may yet see all of its node's."""
        variables = [entry.get("name") for entry in maps_in(container.get("env"))]
        if get(container, ("securityContext", "privileged")) is True or "NVIDIA_VISIBLE_DEVICES" in variables:
            return None
        requests = pod.stated_requests(container)
        if any(name.startswith(self._uncounted) for name in requests):
            return None
        gpus = [name for name in requests if names.is_accelerator(name) and "tpu" not in name]
        whole = sum(requests.get(name, 0) for name in {self._gpu_resource, *gpus}) // ONE
        count = max(whole, *(cards_of(requests, sharing) for sharing in SHARINGS))
        if self._fraction and self._fraction_owner in (container.get("name"), [container.get("name")]):
            count += self._fraction
        for entry in maps_in(get(container, ("resources", "claims"))):
            claimed = _gpus_in(self._claims.get(str(entry.get("name"))), entry.get("request"))
            if claimed is None:
                return None
            count += claimed
        return count


def gpus_of_pod(role: Role, context: Context) -> int | None:
    counts = list(map(Gpus(role, context).of, maps_in(role.pod_set.spec.get("containers"))))
    return None if None in counts else sum(filter(None, counts))


def _gpus_in(entry: PodClaim | None, request: object) -> int | None:
    if entry is None or entry.claim is None or not entry.is_counted_exactly:
        return None
    asks = [each[0] for each in entry.claim.requests if request in (None, "", each[0].name.partition("/")[0])]
    asks = [ask for ask in asks if not _NO_GPU_CLASS.fullmatch(ask.device_class)]
    if not all(_GPU_CLASS.fullmatch(ask.device_class) for ask in asks):
        return None
    return sum(ask.number or 0 for ask in asks)
