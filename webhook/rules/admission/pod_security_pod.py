"""A pod as the controls of Pod Security read it, and what they say of it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from webhook.fields import Path, annotations_of, as_list, as_text, get
from webhook.gang.containers import added_volumes
from webhook.kinds.pod_set import PodSet
from webhook.kinds.workload import Workload

Version = tuple[int, int]

POD_CONTEXT = ("spec", "securityContext")


class Action(StrEnum):
    REMOVE = "remove"
    SET_ON_POD = "in the pod's securityContext set"
    SET_ON_CONTAINERS = "in each container's securityContext set"


class Violation(NamedTuple):
    # Within the template.
    path: Path
    action: Action
    what: str
    # Which one, in the author's words, where `what` can be several things.
    name: str = ""


def to_set(context: Path, field: str, value: str) -> Violation:
    """One that is cured by giving this value to a field of a securityContext."""
    action = Action.SET_ON_POD if context == POD_CONTEXT else Action.SET_ON_CONTAINERS
    return Violation((*context, *field.split(".")), action, f"{field}: {value}")


class Pod:
    """Paths are within the template. A placeholder, or a value of the wrong type, is evidence of nothing."""

    def __init__(self, workload: Workload, pod_set: PodSet, version: Version, cluster: Version) -> None:
        self._workload, self._template = workload, pod_set.template
        # That of the standard, which a namespace may pin below the cluster's.
        self.version = version
        self.cluster = cluster
        self.containers = self.items(("spec", "containers")) + self.items(("spec", "initContainers"))
        self.container_contexts = [(*path, "securityContext") for path in self.containers]
        self.contexts = [POD_CONTEXT, *self.container_contexts]
        added = added_volumes(pod_set)
        names = {path: self.at((*path, "name")) for path in self.items(("spec", "volumes"))}
        self.volumes = [path for path, name in names.items() if not (isinstance(name, str) and name in added)]
        self.is_from_runtime = bool(workload.kind.reads) and not workload.unread and not pod_set.editable
        # What a container lacks counts only if we see all of it. One with no image is a patch, or stands
        # in for that of a runtime that is not in view. Of a runtime that is, the view keeps no images.
        self.whole_contexts = [
            (*path, "securityContext")
            for path in self.containers
            if (self.is_from_runtime or self.at((*path, "image")))
            and as_text(self.at((*path, "name"))) not in pod_set.operator.open_containers
        ]

    def at(self, path: Path) -> Any:
        return get(self._template, path)

    def items(self, path: Path) -> list[Path]:
        return [(*path, index) for index in range(len(as_list(self.at(path))))]

    def text(self, path: Path) -> str:
        """Empty if it is absent or unknown."""
        value = self.at(path)
        return "" if self._workload.is_placeholder(value) else as_text(value)

    def is_unset(self, path: Path) -> bool:
        """Whether it is certain that nothing is written there."""
        value: Any = self._template
        for step in path:
            if isinstance(step, str) and not isinstance(value, dict):
                return False
            value = get(value, (step,))
            if value is None:
                return True
        return False

    def may_be(self, path: Path, wanted: object) -> bool:
        value = self.at(path)
        if type(value) is type(wanted) and not self._workload.is_placeholder(value):
            return bool(value == wanted)
        return not self.is_unset(path)

    def annotations(self) -> Iterator[tuple[Path, str, str]]:
        """The path, key and value of each that has a known value."""
        for key in annotations_of(self._template):
            path = ("metadata", "annotations", key)
            if value := self.text(path):
                yield path, as_text(key), value

    @property
    def may_be_windows(self) -> bool:
        """From 1.25, Windows pods are spared the settings that only Linux has."""
        return self.version >= (1, 25) and self.may_be(("spec", "os", "name"), "windows")

    @property
    def may_have_own_users(self) -> bool:
        """From 1.35, a pod in a user namespace is spared some controls."""
        return self.version >= (1, 35) and self.may_be(("spec", "hostUsers"), False)
