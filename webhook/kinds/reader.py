"""What a kind's `read` is given: the object, the workload to fill in, and ways to read its fields."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from webhook.fields import Object, Path, as_list, as_map, as_text, dotted, get, maps_in, name_of
from webhook.kinds.context import Context
from webhook.kinds.kind import Kind
from webhook.kinds.pod_set import PodSet
from webhook.kinds.workload import Stated, Workload

# Each leaves an object alone whose `managedBy` names another, such as MultiKueue.
_OWN_CONTROLLERS: Final = (
    "kubernetes.io/job-controller",
    "jobset.sigs.k8s.io/jobset-controller",
    "kubeflow.org/mpi-operator",
    "kubeflow.org/training-operator",
    "ray.io/kuberay-operator",
    "trainer.kubeflow.org/trainjob-controller",
    "workload.codeflare.dev/appwrapper-controller",
)
# Reads the object at a path as whatever kind it says that it is. None if that is no kind of ours.
ReadAny = Callable[[Object, Path, Context], Workload | None]


@dataclass(slots=True)
class Reader:
    workload: Workload
    context: Context
    read_any: ReadAny

    @property
    def path(self) -> Path:
        return self.workload.path

    def at(self, path: Path) -> Object:
        return as_map(get(self.workload.root, path))

    def entries(self, path: Path) -> list[tuple[Object, Path]]:
        return entries(get(self.workload.root, path), path)

    def read_as(self, kind: Kind, root: Object, path: Path) -> Workload:
        return read_kind(kind, root, path, self.context, self.read_any)

    def embed(self, inner: Workload) -> None:
        """Go on with a workload that the object holds. It is stored, named and changed as the object is."""
        outer = self.workload
        inner.kind = inner.kind._replace(
            is_pod=False, is_template=outer.kind.is_template, derived_names=outer.kind.derived_names
        )
        inner.immutable = outer.immutable
        self.workload = inner

    def stated(self, parent: Object, path: Path, key: str) -> Stated | None:
        """The count under `key` of `parent`, which stands at `path`. One that is no int32 reads as 0."""
        value = parent.get(key)
        if value is None:
            return None
        if type(value) is not int or abs(value) >= 2**31:
            self.workload.unread.append(dotted((*path, key)))
            self.workload.written.malformed.append((value, (*path, key)))
            value = 0
        stated = Stated(value, (*path, key))
        self.workload.written.stated.append(stated)
        return stated

    def count(self, parent: Object, path: Path, key: str, default: int) -> int:
        stated = self.stated(parent, path, key)
        return default if stated is None else max(stated.value, 0)

    def replica_range(self, parent: Object, path: Path) -> tuple[Stated | None, Stated | None]:
        """`minReplicas` and `maxReplicas`, noted as a bound if both are there."""
        low, high = self.stated(parent, path, "minReplicas"), self.stated(parent, path, "maxReplicas")
        if low and high:
            self.workload.written.bounds.append((low, high))
        return low, high

    def read_managed_by(self, path: Path) -> None:
        """`path` leads to the map that may hold `managedBy`."""
        manager = as_text(self.at(path).get("managedBy"))
        if manager and manager not in _OWN_CONTROLLERS:
            self.workload.lifecycle.makes_pods_here = False
            remote = {queue.remote_manager: queue.remote_title for queue in self.context.known.queues}
            self.workload.lifecycle.sent_away_by = remote.get(manager, "")

    def add_standalone(self, name: str, path: Path, container: str) -> None:
        """Have the `resources` map at `path` repaired and checked, as if it were on a container."""
        template = {"spec": {"containers": [{"name": container, "resources": get(self.workload.root, path)}]}}
        origins: dict[Path, Path] = {("spec", "containers", 0, "resources"): path}
        self.workload.standalone.append(PodSet(name, path, template, 0, origins=origins))


def read_kind(kind: Kind, root: Object, path: Path, context: Context, read_any: ReadAny) -> Workload:
    reader = Reader(Workload(kind, root, path, kind.strict, kind.immutable), context, read_any)
    kind.read(reader)
    return reader.workload


def entries(value: Any, path: Path) -> list[tuple[Object, Path]]:
    """The maps in a list, each with its path."""
    return [(item, (*path, index)) for index, item in enumerate(as_list(value)) if type(item) is dict]


def names_in(objects: Any) -> tuple[str, ...]:
    """The `metadata.name` of each in a list."""
    return tuple(name_of(obj) for obj in maps_in(objects))


def whole_number(text: Any) -> int | None:
    """The count in an annotation."""
    valid = isinstance(text, str) and text.isascii() and text.isdigit() and len(text) <= 10
    return int(text) if valid else None
