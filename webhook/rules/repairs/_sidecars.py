"""Telling the container that does a pod's work from those that only serve it."""

import re

from webhook._pacing import count_work
from webhook.fields import as_map, as_text
from webhook.kinds._pod_set import Container
from webhook.launchers._reading import launches_of
from webhook.resources import names, quantity
from webhook.rules._draft import PodSetDraft
from webhook.rules.repairs._wrong_places import in_block


def _words(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{'|'.join(alternatives)})(?![a-z])")


_SIDECAR_PROGRAMS = (
    "fluent-?bit|fluentd|filebeat|logstash|promtail|alloy|otel|opentelemetry|jaeger|datadog|telegraf|statsd",
    "dcgm|node-exporter|prometheus|tensorboard",
    "istio|proxyv2|envoy|linkerd|daprd|nginx|haproxy|oauth2?-proxy|kube-rbac-proxy|cloud-?sql",
    "vault|git-sync|gcsfuse|rclone|reloader",
)
_SIDECAR_IMAGE = _words(*_SIDECAR_PROGRAMS)
_SIDECAR_NAME = _words(*_SIDECAR_PROGRAMS, "sidecar|logs?|logger|logging|proxy|metrics|monitor|monitoring")
_DEVICE_IMAGE = _words("cuda|rocm|gpu|tpu|vllm|sglang|tritonserver|text-generation-inference|ollama")
_MAIN_NAMES = ("main", "train", "trainer", "training")
_LONGEST_IMAGE = 512


def is_sidecar(container: Container) -> bool:
    count_work(5)
    is_declared = "sidecars" in container.path
    return is_declared or _has_a_sidecars_image(container) or bool(_SIDECAR_NAME.search(container.name[:63]))


def user_of_devices(draft: PodSetDraft, containers: list[Container]) -> Container | None:
    """The one that shows a use for a device, else the one that is no sidecar. None unless there is one."""
    others = [each for each in containers if not is_sidecar(each)]
    users = [each for each in containers if not _has_a_sidecars_image(each) and _shows_a_use(draft, each)]
    # A sidecar's name alone does not outweigh what it runs, so such a container leaves it open.
    likely = [each for each in users if not is_sidecar(each)] if users else others
    return likely[0] if len(likely) == 1 else None


def _has_a_sidecars_image(container: Container) -> bool:
    return _SIDECAR_IMAGE.search(_image(container).partition(":")[0]) is not None


def _shows_a_use(draft: PodSetDraft, container: Container) -> bool:
    if container.name in _MAIN_NAMES or _DEVICE_IMAGE.search(_image(container)):
        return True
    asked = [each.name for each in in_block(draft.resources(container), ()) if quantity.nanos(each.value)]
    has_one = any(name == "gpu" or names.is_accelerator(name) for name in asked)
    return has_one or bool(launches_of(as_map(container.fields), {}))


def _image(container: Container) -> str:
    """Its last name and its tag. A registry or a project says nothing of the program."""
    image = as_text(as_map(container.fields).get("image"))[:_LONGEST_IMAGE]
    return image.partition("@")[0].rpartition("/")[2]
