"""A fast network that a job is set up for, and whose devices it does not ask for."""

import re
from collections.abc import Iterator
from typing import Final

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.fields import Object, annotations_of, as_list, get, maps_in
from webhook.gang.containers import containers_of
from webhook.gang.sizing import Role
from webhook.kinds.launchers.commands import environment_of
from webhook.kinds.launchers.script import statements_in
from webhook.resources import names

_EFA: Final = "vpc.amazonaws.com/efa"
_COMPUTES: Final = re.compile(r".*/(neuron\w*|gaudi|gpumem.*|gpucores)")
# The setting that chooses a fabric, and what to ask for.
_FABRICS: Final = {
    re.compile(r"\bFI_PROVIDER=[\"']?efa\b"): f"the {_EFA} that it needs",
    re.compile(r"\bNCCL_NET=[\"']?IB\b"): "an RDMA device, by the name that its nodes give it",
}


def fabric_faults(subject: Subject) -> Iterator[Fault]:
    """Only traffic between pods needs one."""
    if sum(role.pod_set.count for role in subject.pods) < 2 or subject.workload.kind.is_service:
        return
    if not any(names.is_device(name) for role in subject.pods for name in role.requests):
        return
    for role in subject.pods:
        for container in containers_of(role.pod_set) if _names_a_setting(role.pod_set.spec) else ():
            settings = _settings_of(container.fields)
            for chooses, device in _FABRICS.items():
                if match := chooses.search(settings):
                    if not any(map(_may_have_a_fabric, subject.pods)):
                        problem = f"{container} has {match[0]}, and no pod asks for {device}"
                        path = role.pod_set.nearest_path(*container.within, "resources")
                        yield Fault(Outlook.UNLESS, path, f"{problem}. Add that to its limits", ("fabric",))
                    return


def _names_a_setting(spec: Object) -> bool:
    """A quick look, which few pods pass."""
    for container in maps_in(spec.get("containers")) + maps_in(spec.get("initContainers")):
        for entry in as_list(container.get("env")):
            if type(entry) is dict and entry.get("name") in ("FI_PROVIDER", "NCCL_NET"):
                return True
        command = f"{container.get('command')}{container.get('args')}"
        if "FI_PROVIDER" in command or "NCCL_NET" in command:
            return True
    return False


def _settings_of(container: Object) -> str:
    words = [str(word) for key in ("command", "args") for word in as_list(container.get(key))]
    # What is in a comment or a branch is not a setting.
    words = [word for word in words if "FI_PROVIDER" in word or "NCCL_NET" in word]
    words = [each.text for word in words for each in statements_in(word) if not each.is_conditional]
    names_set = [each.get("name") for each in maps_in(container.get("env"))]
    if "FI_PROVIDER" in names_set or "NCCL_NET" in names_set:
        words += [f"{name}={value}" for name, value in environment_of(container).items()]
    return " ".join(words)


def _may_have_a_fabric(role: Role) -> bool:
    if role.claims or any(map(_may_be_a_network_device, role.requests)):
        return True
    if any(get(each.fields, ("securityContext", "privileged")) for each in containers_of(role.pod_set)):
        return True
    return any("networks" in key or "interfaces" in key for key in annotations_of(role.pod_set.template))


def _may_be_a_network_device(name: str) -> bool:
    return names.is_device(name) and not (names.is_accelerator(name) or _COMPUTES.match(name))
