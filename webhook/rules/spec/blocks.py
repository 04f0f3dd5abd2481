"""The `resources` maps of a workload, for the checks of their values."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.fields import Path, as_map, brief, get, quoted
from webhook.kinds.pod_set import Container, PodSet
from webhook.resources import names, quantity
from webhook.rules.proof import idle_pod_sets, while_idle


class Block(NamedTuple):
    resources: Any
    path: Path
    pod_set: str
    # Empty for the pod's own block.
    container: str
    # Its place among the workload's blocks.
    number: int
    is_patched: bool = False
    is_idle: bool = False
    # The container, if the author wrote one around the block.
    fields: Any = None

    def values(self) -> Iterator[tuple[str, str, Any]]:
        """Each section, name and value."""
        for section in names.SECTIONS:
            for name, value in as_map(get(self.resources, (section,))).items():
                # The API server copies a Pod's limits to its requests, and one report is enough.
                is_copy = section == "requests" and get(self.resources, ("limits", name)) == value
                if value is not None and not is_copy:
                    yield section, name, value

    def fault(self, outlook: Outlook, within: Path, message: str) -> Fault:
        whose = f"container {quoted(self.container)}" if self.container else "the pod"
        identity = (self.pod_set, self.container, *within, _by_value(get(self.resources, within)))
        path, position = (*self.path, *within), (self.number, within)
        fault = Fault(outlook, path, f"{whose}: {message}", identity, position=position)
        # A schema refuses the whole object for a value that is no quantity.
        is_quantity = quantity.nanos(get(self.resources, within)) is not None
        return while_idle(fault) if self.is_idle and is_quantity else fault


def may_have_faulty_values(subject: Subject) -> bool:
    """Only for a check whose faults `is_sound` looks for. Any other must see every workload."""
    return not subject.workload.looks_plain


def blocks_of(subject: Subject) -> list[Block]:
    found: list[Block] = []
    workload, idle = subject.workload, idle_pod_sets(subject.workload)
    for pod_set in workload.repairable:
        places = [
            (_in_force(each, pod_set), each.path, each.name, each.fields) for each in pod_set.containers
        ]
        if workload.keeps_pod_level(subject.context) and (own := pod_set.path_of("spec", "resources")):
            places.append((pod_set.spec.get("resources"), own, "", None))
        patched = set(pod_set.operator.patched)
        for resources, path, container, fields in places:
            if resources is not None:
                block = Block(resources, path, pod_set.name, container, len(found), container in patched)
                found.append(block._replace(is_idle=pod_set.name in idle, fields=fields))
    return found


def _in_force(container: Container, pod_set: PodSet) -> Any:
    overwritten = pod_set.operator.overwritten
    if not overwritten or container.name != pod_set.operator.main or type(container.resources) is not dict:
        return container.resources
    return {
        section: {name: size for name, size in as_map(values).items() if name not in overwritten}
        for section, values in container.resources.items()
    }


def _by_value(value: Any) -> object:
    """The same for two spellings of one value, since a controller may write an object back respelled."""
    size = quantity.nanos(value)
    return brief(value) if size is None else size
