"""The DaemonSets of NVIDIA's device plugin and toolkit, which show what runtime a GPU pod needs."""

import re
from typing import NamedTuple

from webhook.fields import (
    Object,
    annotations_of,
    as_list,
    as_map,
    as_text,
    get,
    labels_of,
    maps_in,
    name_of,
    only,
)
from webhook.view.source import Items, Source

_POD = ("spec", "template", "spec")
_MANAGER = "app.kubernetes.io/managed-by"
# An earlier snapshot has DaemonSets only as the owners of pods, without their variables.
_AS_AN_OWNER = "muster.dev/usage"
_STRATEGY, _CONFIG_FILE = "DEVICE_LIST_STRATEGY", "CONFIG_FILE"
_AS_DEFAULT = ("NVIDIA_RUNTIME_SET_AS_DEFAULT", "CONTAINERD_SET_AS_DEFAULT", "DOCKER_SET_AS_DEFAULT")
_FLAG = re.compile(r"--(?:device-list-strategy|config-file)\b")
# Plugins for network cards and virtual machines. HAMi's own webhook gives pods the class.
_OTHER_PLUGINS = re.compile("sriov|rdma|sandbox|kubevirt|hami")


class Daemon(NamedTuple):
    is_toolkit: bool
    # Empty if it shows nothing.
    runtime_class: str
    # The toolkit leaves the default runtime as it is, or the plugin is the GPU Operator's.
    keeps_default: bool = False
    is_operators: bool = False


class NeededRuntime(NamedTuple):
    runtime_class: str
    # The name of the DaemonSet that shows it.
    plugin: str


def _daemon(obj: Object) -> Daemon | None:
    spec = as_map(get(obj, _POD))
    containers, runtime = maps_in(spec.get("containers")), as_text(spec.get("runtimeClassName"))
    words = " ".join([name_of(obj), runtime, *(as_text(each.get("image")) for each in containers)])
    if "nvidia" not in words or _OTHER_PLUGINS.search(words) or _AS_AN_OWNER in annotations_of(obj):
        return None
    env = {as_text(v.get("name")): v.get("value") for each in containers for v in maps_in(each.get("env"))}
    if "container-toolkit" in words:
        return Daemon(True, "", keeps_default=any(env.get(name) == "false" for name in _AS_DEFAULT))
    if "device-plugin" not in words:
        return None
    # With CDI any runtime can add the devices. A flag or a file may choose that too.
    strategy = env.get(_STRATEGY, None if _CONFIG_FILE in env else "envvar")
    needs_runtime = strategy in ("envvar", "volume-mounts") and not any(map(_flags_of, containers))
    is_operators = labels_of(obj).get(_MANAGER) == "gpu-operator" or "toolkit-validation" in [
        each.get("name") for each in maps_in(spec.get("initContainers"))
    ]
    return Daemon(False, runtime if needs_runtime and "nvidia" in runtime else "", is_operators=is_operators)


def _flags_of(container: Object) -> list[str]:
    words = as_list(container.get("command")) + as_list(container.get("args"))
    return [flag for word in words for flag in _FLAG.findall(as_text(word))]


def _needed(items: Items) -> NeededRuntime | None:
    """The GPU Operator names the class on its plugin whatever the default is, so its toolkit must tell."""
    plugins = {key: each for key, each in items.items() if not each.is_toolkit}
    toolkits = [each.keeps_default for each in items.values() if each.is_toolkit]
    classes = {each.runtime_class for each in plugins.values()}
    if len(classes) != 1 or "" in classes or not all(toolkits):
        return None
    if not toolkits and any(each.is_operators for each in plugins.values()):
        return None
    return NeededRuntime(classes.pop(), min(plugins)[1])


def _with_only_signs(obj: Object) -> Object:
    spec, names = as_map(get(obj, _POD)), (_STRATEGY, _CONFIG_FILE, *_AS_DEFAULT)
    containers = [
        {
            # Without its registry and tag.
            "image": " ".join(
                re.findall("nvidia|device-plugin|container-toolkit", as_text(each.get("image")))
            ),
            "args": _flags_of(each),
            "env": [only(v, ("name", "value")) for v in maps_in(each.get("env")) if v.get("name") in names],
        }
        for each in maps_in(spec.get("containers"))
    ]
    first = [only(each, ("name",)) for each in maps_in(spec.get("initContainers"))]
    kept = only(spec, ("runtimeClassName",)) | {"containers": containers, "initContainers": first}
    return obj | {"spec": {"template": {"spec": kept}}}


DEVICE_PLUGINS = Source(
    "apps",
    ("v1",),
    "DaemonSet",
    "daemonsets",
    keep=_daemon,
    build=_needed,
    fields=("spec.template.spec",),
    metadata_keys=(_MANAGER,),
    trim=_with_only_signs,
    namespaced=True,
    concerns_others=True,
    command_line_only=True,
    built_in=True,
    is_sparse=True,
)
