"""What came before a request: what of the object is ours, and what an UPDATE may change."""

from typing import Any, Final

from webhook import annotations, records
from webhook.fields import Object, Path, annotations_of, as_map, get, group_kind, name_of, namespace_of
from webhook.kinds.context import Context
from webhook.kinds.pod_set import Container, PodSet
from webhook.kinds.reading import read_workload
from webhook.kinds.workload import Workload
from webhook.pacing import count_work
from webhook.records import Moved
from webhook.resources import names, pod, quantity
from webhook.rules.draft import recorded_form
from webhook.rules.repairs.misplaced_resources import outer_places
from webhook.updates.recorded import read_moved, read_repairs
from webhook.updates.sender import Sender

_WRITABLE: Final = (
    ("spec",),
    *(("metadata", key) for key in ("labels", "annotations", "finalizers", "ownerReferences")),
)
_POLICY: Final = ("spec", "runPolicy", "schedulingPolicy")


class _File:
    """An object's last-applied. Each part is read once, when it is first needed.

    mypyc makes a plain property of a `cached_property`, which would read it again for each pod set.
    """

    def __init__(self, obj: Object, context: Context) -> None:
        self._obj, self._context, self._is_read = obj, context, False
        self._root: Object | None = None
        self._pod_sets: dict[str, PodSet] | None = None
        self._resources: dict[tuple[str, str], Any] | None = None

    @property
    def root(self) -> Object | None:
        if not self._is_read:
            self._root, self._is_read = _last_applied_of(self._obj, self._context.namespace), True
        return self._root

    @property
    def pod_sets(self) -> dict[str, PodSet]:
        if self._pod_sets is None:
            root = self.root
            self._pod_sets = _by_name(read_workload(root, self._context)) if root else {}
        return self._pod_sets

    @property
    def resources(self) -> dict[tuple[str, str], Any]:
        """By the names of a pod set and a container."""
        if self._resources is None:
            self._resources = {
                (name, each.name): each.resources
                for name, pod_set in self.pod_sets.items()
                for each in pod_set.containers
            }
        return self._resources


class History:
    def __init__(
        self, obj: Object, old: Object | None, field_manager: str, context: Context, for_repairs: bool = True
    ) -> None:
        """Only repairs read the record of moved values."""
        self._obj, self._old, known = obj, old, context.known
        self.sender = Sender(obj, old, field_manager)
        self.stored_repairs = read_repairs(old, known) if old else set()
        self._sent_moved = read_moved(obj, known) if for_repairs else {}
        # To remove the record by hand is to say that the values are the author's own.
        is_forgotten = self.sender.is_by_hand and not self._sent_moved
        self._stored_moved = read_moved(old, known) if for_repairs and old and not is_forgotten else {}
        # A record that is new in this request shows a second call, and what the first saw is gone.
        self.is_second_call = bool(self._sent_moved) and self._sent_moved != self._stored_moved
        self._has_stored_record = self._sent_moved == self._stored_moved
        self._changes_anything: bool | None = None
        self._file = _File(obj, context)
        self.context = self._context_for(obj, context)
        self.stored = read_workload(old, self._context_for(old, context)) if old else None
        self._stored_sets = _by_name(self.stored)
        self._earlier_file = _File(old or {}, self.context)
        self._comes_from_file = self._may_come_from_file()

    @property
    def is_fixed(self) -> bool:
        """Whether the stored object's resources cannot change."""
        return self.stored is not None and self.stored.immutable

    @property
    def is_replaced(self) -> bool:
        """Whether the request has left our record behind, as `kubectl replace` does."""
        return bool(self._stored_moved) and not self._sent_moved

    @property
    def changes_anything(self) -> bool:
        if self._changes_anything is None:
            self._changes_anything = any(get(self._obj, path) != get(self._old, path) for path in _WRITABLE)
        return self._changes_anything

    def stored_pod_set(self, pod_set: PodSet) -> PodSet | None:
        return self._stored_sets.get(pod_set.name)

    @property
    def applied_root(self) -> Object | None:
        """Last-applied, if it describes this object and this request comes from it."""
        return self._file.root if self._comes_from_file else None

    def _may_come_from_file(self) -> bool:
        text = annotations_of(self._obj).get(annotations.LAST_APPLIED)
        if text is None or self.is_second_call:
            return False
        if self.sender.is_client_side_apply:
            return True
        if self._old is not None:
            return bool(text != annotations_of(self._old).get(annotations.LAST_APPLIED))
        # A new object that already has our record is a copy of a stored one, perhaps edited since.
        return annotations.REPAIRS not in annotations_of(self._obj)

    def applied_pod_set(self, pod_set: PodSet) -> PodSet | None:
        applied = self._file.pod_sets.get(pod_set.name) if self.applied_root else None
        if applied is None:
            return None
        # Another webhook may have added containers, but none that the file has can be missing.
        present = {each.name for each in pod_set.containers}
        return applied if present.issuperset([each.name for each in applied.containers]) else None

    def last_applied(self, pod_set: PodSet) -> tuple[Object | None, PodSet | None]:
        """Last-applied and the pod set in it, whether or not this request comes from it."""
        return self._file.root, self._file.pod_sets.get(pod_set.name)

    def applied_earlier(self, pod_set: PodSet) -> tuple[Object | None, PodSet | None]:
        """The stored object's last-applied, and the pod set in it."""
        return self._earlier_file.root, self._earlier_file.pod_sets.get(pod_set.name)

    def stored_record(self, pod_set: PodSet) -> Moved:
        return self._stored_moved.get(pod_set.name, {})

    def recorded(self, pod_set: PodSet) -> Moved:
        """The stored record, if the request has it too. One that replaces the whole object has not."""
        return self.stored_record(pod_set) if self._has_stored_record else {}

    def sent(self, pod_set: PodSet) -> Moved:
        """The record as the request has it."""
        return self._sent_moved.get(pod_set.name, {})

    def repaired_values(self, pod_set: PodSet) -> Moved:
        """The values on the pod set's containers that we put there and that nobody has changed or adopted."""
        found: Moved = {}
        stored = self.stored_record(pod_set)
        for record in (stored, self.sent(pod_set)):
            containers = {container.name: container for container in pod_set.containers} if record else {}
            for slot, placed in record.items():
                container = containers.get(slot.container)
                value = get(container.resources, slot[1:]) if container else None
                unchanged = value is not None and recorded_form(slot.name, value) == placed.value
                # What was placed earlier in this same request cannot have been adopted since.
                is_new = stored.get(slot) != placed
                if container and unchanged and (is_new or not self._adopted(pod_set, container, slot[1:])):
                    found[slot] = placed
        return found

    def may_change(self, workload: Workload, pod_set: PodSet, repaired: Object, rules: set[str]) -> bool:
        """Whether `rules` may leave the pod set as it is in `repaired`."""
        stored, is_pod = self.stored_pod_set(pod_set), workload.kind.is_pod
        if stored is None or self._old is None:
            return True
        if _resources(repaired, pod_set, is_pod) == _resources(self._old, stored, is_pod):
            return True
        if self.is_fixed:
            return False
        return self.repaired_before(pod_set, rules) or self._edited(workload, pod_set, stored)

    def is_resized(self, workload: Workload, pod_set: PodSet) -> bool:
        """Whether this request is what makes the pod set's resources differ from the stored ones."""
        stored, is_pod = self.stored_pod_set(pod_set), workload.kind.is_pod
        if stored is None or self._old is None:
            return False
        differs = _resources(self._obj, pod_set, is_pod) != _resources(self._old, stored, is_pod)
        return differs or self._edited(workload, pod_set, stored)

    def continues(self, pod_set: PodSet, rule: str) -> bool:
        """Whether `rule` has repaired this stored pod set before. Two rules keep no record of where."""
        if rule not in self.stored_repairs or self.stored_pod_set(pod_set) is None:
            return False
        return pod_set.name in self._stored_moved or rule in ("quantity-type", "num-of-hosts")

    def repaired_before(self, pod_set: PodSet, rules: set[str]) -> bool:
        return pod_set.name in self._stored_moved and rules <= self.stored_repairs

    def _edited(self, workload: Workload, pod_set: PodSet, stored: PodSet) -> bool:
        """Whether the author has changed the containers or the block. False if there is no telling."""
        # An edit by hand does not show in last-applied.
        if workload.kind.is_rewritten and not self.sender.is_by_hand and self._file_differs(pod_set) is False:
            return False
        # A built-in kind loses a block that the cluster does not honour, so each apply seems to add one.
        block_is_stored = workload.kind.custom or self.context.honours_pod_level
        if _written(self._obj, pod_set, block_is_stored) != _written(self._old, stored, block_is_stored):
            return True
        return self.applied_pod_set(pod_set) is not None and self._file_differs(pod_set) is True

    def _file_differs(self, pod_set: PodSet) -> bool | None:
        """Whether last-applied has the pod set otherwise than before. None unless both versions have it."""
        (root, now), (earlier, then) = self.last_applied(pod_set), self.applied_earlier(pod_set)
        if now is None or then is None:
            return None
        return bool(_written(root, now, with_block=True) != _written(earlier, then, with_block=True))

    def _context_for(self, obj: Object, context: Context) -> Context:
        """The context, knowing which fields of the object's scheduling policy are ours."""
        if self._old is None and annotations.WIRED not in annotations_of(self._obj):
            return context
        wired = [found for each in (self._old, self._obj) if each and (found := records.read_wired(each))]
        own = frozenset(
            key
            for record in wired
            for key, value in record.policy.items()
            if _normal(get(obj, (*_POLICY, key))) == _normal(value) and not self._adopted_policy(key)
        )
        return context._replace(own_policy=own) if own else context

    def _adopted_policy(self, key: str) -> bool:
        return self._is_in_file((*_POLICY, key), get(self._file.root, (*_POLICY, key)), annotations.WIRED)

    def _adopted(self, pod_set: PodSet, container: Container, within: Path) -> bool:
        in_last_applied = get(self._file.resources.get((pod_set.name, container.name)), within)
        return self._is_in_file((*container.path, *within), in_last_applied, annotations.MOVED)

    def _is_in_file(self, path: Path, in_last_applied: Any, record: str) -> bool:
        """Whether the author's file now has a value that we wrote, as it does after `muster fix`.

        A file that has our record too is only an export of the stored object.
        """
        if in_last_applied is not None and record not in annotations_of(self._file.root or {}):
            return True
        return self.sender.is_in_an_applied_file(path, but_without=("metadata", "annotations", record))


def _by_name(workload: Workload | None) -> dict[str, PodSet]:
    return {pod_set.name: pod_set for pod_set in workload.repairable} if workload else {}


def _last_applied_of(obj: Object, namespace: str) -> Object | None:
    """The object's last-applied, unless it was copied from another object."""
    applied = records.decode(annotations_of(obj).get(annotations.LAST_APPLIED))
    same = group_kind(applied) == group_kind(obj) and name_of(applied) == name_of(obj)
    return applied if applied and same and namespace_of(applied) in ("", namespace) else None


def _resources(root: Object, pod_set: PodSet, is_pod: bool) -> list[object]:
    """The pod set's resources by value, as the API server would store them."""
    found: list[object] = [_normal(get(pod_set.template_in(root), ("spec", "resources")))]
    for container in pod_set.containers:
        resources = as_map(get(root, container.path))
        if is_pod:
            container_alone = {"resources": resources}
            found.append((pod.stated_requests(container_alone), pod.stated_limits(container_alone)))
        else:
            found.append([_normal(resources.get(section)) for section in names.SECTIONS])
    return found


def _written(root: Object | None, pod_set: PodSet, with_block: bool) -> Any:
    """The containers, and every place from which a repair would move something to them."""
    outside = [[each[:3] for each in scan(value, path)] for scan, path, value in outer_places(pod_set, root)]
    containers = [container.fields or container.resources for container in pod_set.containers]
    return outside, _normal([containers, pod_set.spec.get("resources") if with_block else None])


def _normal(value: Any, depth: int = 12) -> Any:
    """A value less what a round trip through a controller's types changes: empty fields and spelling."""
    count_work(1)
    if isinstance(value, dict) and depth:
        pairs = ((key, _normal(item, depth - 1)) for key, item in value.items())
        return {key: item for key, item in pairs if item is not None} or None
    if isinstance(value, list) and depth:
        return [_normal(item, depth - 1) for item in value] or None
    size = quantity.nanos(value)
    return (value or None) if size is None else size
