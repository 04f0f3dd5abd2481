"""Reading an object of any kind: its own `read`, and then what holds for every kind."""

from collections import Counter
from typing import Final

from webhook.config import Settings
from webhook.editor import Editor
from webhook.fields import Object, Path, as_map, as_text, get, group_kind, labels_of
from webhook.kinds.annotated import read_annotations
from webhook.kinds.context import Context
from webhook.kinds.declared import kind_of
from webhook.kinds.katib import add_trial_collector
from webhook.kinds.kind import Family, Kind
from webhook.kinds.known import Known
from webhook.kinds.reader import read_kind
from webhook.kinds.workload import Stated, Workload
from webhook.view.native_groups import NATIVE_GROUPS

_NATIVE_GROUP: Final = ("schedulingGroup", "podGroupName")


def read_workload(obj: Object, context: Context) -> Workload | None:
    """The workload in `obj`, or None if its kind is not one of ours."""
    workload = read_any(obj, (), context)
    if workload is not None:
        for queue in context.known.queues:
            if queue.label in labels_of(obj) or queue.label in labels_of(workload.at(workload.path)):
                workload.queue = queue
        add_trial_collector(workload, context)
        _name_uniquely(workload)
        _read_native_group(workload, context)
        read_annotations(workload)
        _lower_wired_minimums(workload, context)
    return workload


def read_edited(workload: Workload, editor: Editor, context: Context) -> Workload:
    """As `read_workload` would find it after the edits. It may be the same workload, brought up to date."""
    kind = kind_for(editor.object, context.known, context.settings)
    pod_sets = {each.path: each for each in workload.pod_sets if each.editable}
    edited = {_template_around(path) for path in editor.touched}
    if not (kind and kind.ignores_resources and edited <= pod_sets.keys()):
        return read_workload(editor.object, context) or workload
    workload.root = editor.object
    for path, pod_set in pod_sets.items():
        if path in edited:
            pod_set.take_template(pod_set.template_in(editor.object))
    return workload


def _template_around(path: Path) -> Path | None:
    """None unless `path` is in the `resources` of a pod spec, or of one of its containers."""
    if "resources" not in path:
        return None
    owner = path[: path.index("resources")]
    if owner[-2:-1] in (("containers",), ("initContainers",)):
        owner = owner[:-2]
    return owner[:-1] if owner[-1:] == ("spec",) else None


def kind_for(obj: Object, known: Known, settings: Settings) -> Kind | None:
    name = group_kind(obj)
    if name in known.kinds:
        return known.kinds[name]
    return kind_of(settings.kinds[name]) if name in settings.kinds else None


def read_any(root: Object, path: Path, context: Context) -> Workload | None:
    kind = kind_for(as_map(get(root, path)), context.known, context.settings)
    return read_kind(kind, root, path, context, read_any) if kind else None


def _name_uniquely(workload: Workload) -> None:
    """Records and updates find a pod set by its name."""
    pod_sets = workload.pod_sets + workload.standalone
    if len(pod_sets) > 1 and len({pod_set.name for pod_set in pod_sets}) < len(pod_sets):
        seen: Counter[str] = Counter()
        for pod_set in pod_sets:
            seen[pod_set.name] += 1
            if seen[pod_set.name] > 1:
                pod_set.name += f"#{seen[pod_set.name]}"


def _lower_wired_minimums(workload: Workload, context: Context) -> None:
    """Where we alone make the gang, it must not wait for pods that the workload can do without."""
    if workload.kind.family not in (Family.RAY, Family.KUBEFLOW):
        return
    for pod_set in workload.pod_sets:
        membership, scheduler = pod_set.membership, context.scheduler_of(pod_set.spec)
        if membership.fewest is not None and scheduler and scheduler.is_told_only_by_pods:
            stored = context.wired.fixed.get(pod_set.name, 0) if context.wired else 0
            membership.minimum = membership.fewest = min(pod_set.needed, max(membership.fewest, stored))


def _read_native_group(workload: Workload, context: Context) -> None:
    """Pods that name one of Kubernetes' own PodGroups wait for its minimum."""
    if not any("schedulingGroup" in pod_set.spec for pod_set in workload.pod_sets):
        return
    names = {as_text(get(pod_set.spec, _NATIVE_GROUP)) for pod_set in workload.pod_sets}
    workload.lifecycle.has_own_gang |= any(names)
    minimum = context.view[NATIVE_GROUPS].get((context.namespace, names.pop())) if len(names) == 1 else None
    if minimum and workload.kind.sized and not (workload.minimum or workload.has_role_minimums):
        # Other workloads may bring the rest of the group.
        at_once = sum(pod_set.prompt for pod_set in workload.pod_sets if not pod_set.membership.stage)
        path = workload.pod_sets[0].nearest_path("spec", *_NATIVE_GROUP)
        workload.strict, workload.minimum = True, Stated(max(min(minimum, at_once), 1), path)
