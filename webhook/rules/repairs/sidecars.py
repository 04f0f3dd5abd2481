"""Telling the container that does a pod's work from those that only serve it."""

import re

from webhook.fields import as_map, as_text
from webhook.kinds.launchers.reading import launches_of
from webhook.kinds.pod_set import Container
from webhook.resources import names, quantity
from webhook.rules.draft import PodSetDraft
from webhook.rules.repairs.wrong_places import in_block


def _words(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{'|'.join(alternatives)})(?![a-z])")


_SIDECAR_PROGRAMS = (
    "(?:aws-for-)?fluent-?bit|fluentd|filebeat|logstash|promtail|alloy|jaeger-agent|telegraf",
    "opentelemetry-collector(?:-contrib)?|(?:dcgm|node|statsd)-exporter|prometheus|tensorboard",
    "proxyv2|envoy|daprd|nginx(?:-unprivileged)?|haproxy|(?:oauth2?|kube-rbac|cloud-sql)-proxy",
    "vault|git-sync|gcs-fuse-csi-driver-sidecar-mounter|rclone|configmap-reload",
)
_SIDECAR_IMAGE = _words(*_SIDECAR_PROGRAMS)
_SIDECAR_NAME = _words(
    *_SIDECAR_PROGRAMS,
    "sidecar|logs?|logger|logging|proxy|metrics|monitor|monitoring",
    "datadog|otel|opentelemetry|jaeger|statsd|dcgm|istio|linkerd|cloud-?sql|gcsfuse|reloader|vector",
)
_MODEL_SERVER = _words("vllm(?:-openai)?|sglang|tritonserver|text-generation-inference|ollama")
_DEVICE_WORD = _words("cuda|rocm|gpu|tpu", _MODEL_SERVER.pattern)
_MAIN_NAMES = ("main", "train", "trainer", "training")
_LONGEST_IMAGE = 512


def is_sidecar(container: Container) -> bool:
    """By the whole name of its image: `prometheus-eval` is a model."""
    return "sidecars" in container.path or bool(_SIDECAR_IMAGE.fullmatch(_image(container).partition(":")[0]))


def may_be_a_sidecar(container: Container) -> bool:
    """A word in a name is reason to ask, and never to choose another container."""
    return is_sidecar(container) or bool(_SIDECAR_NAME.search(container.name[:63]))


def does_the_work(container: Container) -> bool:
    return container.name in _MAIN_NAMES or bool(launches_of(as_map(container.fields), {}))


def user_of_devices(draft: PodSetDraft, containers: list[Container]) -> Container | None:
    """None unless the signs point to one container, and to no other."""
    others = [each for each in containers if not is_sidecar(each) or does_the_work(each)]
    if len(others) == 1:
        only = others[0]
        is_user = not may_be_a_sidecar(only) or does_the_work(only) or _is_built_for_devices(only)
        return only if is_user else None
    likely = [
        each
        for each in others
        if does_the_work(each) or _asks(draft, each) or _DEVICE_WORD.search(_image(each))
    ]
    if len(likely) != 1:
        return None
    user = likely[0]
    if does_the_work(user):
        return None if is_sidecar(user) else user
    # A helper's image can have a device word too, as an exporter's or a router's has.
    is_plain = _asks(draft, user) or (user is others[0] and _is_built_for_devices(user))
    return user if is_plain and not may_be_a_sidecar(user) else None


def _asks(draft: PodSetDraft, container: Container) -> bool:
    asked = [each.name for each in in_block(draft.resources(container), ()) if quantity.nanos(each.value)]
    return any(name == "gpu" or names.is_accelerator(name) for name in asked)


def _is_built_for_devices(container: Container) -> bool:
    name, _, tag = _image(container).partition(":")
    return bool(_MODEL_SERVER.fullmatch(name) or _DEVICE_WORD.search(tag))


def _image(container: Container) -> str:
    """Its last name and its tag. A registry or a project says nothing of the program."""
    image = as_text(as_map(container.fields).get("image"))[:_LONGEST_IMAGE]
    return image.partition("@")[0].rpartition("/")[2]
