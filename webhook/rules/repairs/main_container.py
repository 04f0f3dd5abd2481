"""Which container gets the values that stand outside all of them, and what to ask where that is not plain."""

from collections.abc import Sequence

from webhook import annotations
from webhook.faults.findings import Finding, Severity
from webhook.fields import Path, annotations_of, as_text, brief, get, name_of, quoted
from webhook.kinds.pod_set import Container
from webhook.pacing import count_work
from webhook.resources import quantity
from webhook.rules.draft import POD_LEVEL, PodSetDraft
from webhook.rules.repairs.sidecars import does_the_work, is_sidecar, may_be_a_sidecar, user_of_devices
from webhook.rules.repairs.wrong_places import Misplaced, in_block, is_device

_ANNOTATION = f"annotation {annotations.MAIN_CONTAINER}"
_DEFAULT = "kubectl.kubernetes.io/default-container"
# Istio writes that annotation too, for whichever container is first.
_ISTIO_HAS_BEEN = "sidecar.istio.io/status"


def main_container(draft: PodSetDraft, rule: str, for_device: bool, is_new: bool = False) -> Container | None:
    """None where to pick one would be a guess. docs/rules.md has the order.

    `is_new` says that the rule's record is of other values than these.
    """
    pod_set, operator = draft.pod_set, draft.pod_set.operator
    containers = {each.name: each for each in pod_set.containers if not each.is_init}
    if (named := _annotated(draft)) is not None:
        return containers.get(named)
    is_partial = _is_partial(draft)
    if operator.adds_main or (operator.main in containers and not (is_partial and operator.main_is_first)):
        return containers.get(operator.main)
    notes = annotations_of(pod_set.template)
    default = containers.get(as_text(notes.get(_DEFAULT)))
    if default and not may_be_a_sidecar(default) and _ISTIO_HAS_BEEN not in notes:
        return default
    if is_partial:
        return containers.get("main")
    listed = list(containers.values())
    # A whole file with nothing but nginx is common, and has one of these. A device is worth asking even so.
    seems_whole = "restartPolicy" in pod_set.spec or bool(get(draft.workload.root, ("spec", "selector")))
    if not listed or ((for_device or not seems_whole) and may_omit_containers(draft)):
        return None
    if len(listed) == 1:
        return listed[0]
    if not is_new and (earlier := _earlier(draft, rule, listed, for_device)):
        return earlier
    if (user := user_of_devices(draft, listed)) or for_device:
        return user
    first = next((each for each in listed if not is_sidecar(each)), None)
    return listed[0] if first is None else None if may_be_a_sidecar(first) else first


def may_omit_containers(draft: PodSetDraft) -> bool:
    """Whether the file may be a patch. One that gives a sidecar a new image lists only that."""
    if not _may_be_a_patch(draft):
        return False
    listed = [each for each in draft.pod_set.containers if not each.is_init]
    return _is_partial(draft) or (all(map(may_be_a_sidecar, listed)) and not user_of_devices(draft, listed))


def ask(draft: PodSetDraft, rule: str, path: Path, values: str, found: Sequence[Misplaced] = ()) -> None:
    """For values that stay where they are, for want of a main container."""
    pod_set, main = draft.pod_set, draft.pod_set.operator.main
    if holder := _holder(draft, found):
        if devices := [entry.name for entry in found if is_device(entry)]:
            _warn_of_a_sidecar(draft, rule, path, brief(devices[0]), holder)
        return
    if pod_set.operator.adds_main and main not in pod_set.container_names:
        where = f"container {quoted(main)}, which is not listed"
        message = f"{values} must be on {where}; add {{name: {main}, resources: ...}} to containers"
    elif _annotated(draft) is not None:
        return  # `invalid-annotation` tells of it.
    elif may_omit_containers(draft) or len(pod_set.container_names) < 2:
        cure = f"Write it on the one that will use it, or list that one and name it in {_ANNOTATION}"
        message = f"{values} must be on a container, and this file may not list them all. {cure}"
    else:
        cure = f"Write it on that one, or name that one in {_ANNOTATION}"
        message = f"{values} must be on a container, and it is not plain which will use it. {cure}"
    question = Finding(rule, Severity.WARN, path, message, pod_set=pod_set.name, needs_an_answer=True)
    draft.questions.append(question)


def doubt(draft: PodSetDraft, rule: str, path: Path, values: str, main: Container) -> None:
    """Tell of a device that stays on a sidecar only because it is stored there."""
    pod_set = draft.pod_set
    if draft.stored is not None and len(pod_set.container_names) > 1 and main.name != pod_set.operator.main:
        _warn_of_a_sidecar(draft, rule, path, values, main)


def _warn_of_a_sidecar(draft: PodSetDraft, rule: str, path: Path, values: str, main: Container) -> None:
    if _annotated(draft) is None and may_be_a_sidecar(main) and not does_the_work(main):
        problem = f"{values} stays on container {quoted(main.name)}, which looks like a sidecar"
        message = f"{problem}. Name the one that will use it in {_ANNOTATION}"
        draft.questions.append(Finding(rule, Severity.WARN, path, message))


def _holder(draft: PodSetDraft, found: Sequence[Misplaced]) -> Container | None:
    """For an audit: the container to which an earlier repair brought what only last-applied still shows."""
    if not (draft.offline and found and all(entry.recovered for entry in found)):
        return None

    def has(container: Container, entry: Misplaced) -> bool:
        name = draft.context.settings.gpu_resource if entry.name == "gpu" else entry.name
        value = get(container.resources, (entry.section, name))
        return value is not None and (quantity.same(value, entry.value) or not is_device(entry))

    others = [each for each in draft.pod_set.containers if not is_sidecar(each)]
    return next((each for each in others if all(has(each, entry) for entry in found)), None)


def _annotated(draft: PodSetDraft) -> str | None:
    """None if no annotation speaks of this pod set. One on the workload may be for its other roles."""
    on_template = annotations_of(draft.pod_set.template).get(annotations.MAIN_CONTAINER)
    if on_template is not None:
        return as_text(on_template)
    owner = draft.workload.owner_of(draft.pod_set)
    if annotations.MAIN_CONTAINER not in owner.annotations:
        owner = draft.workload
    named = owner.annotation(annotations.MAIN_CONTAINER)
    if named is None:
        return None
    is_here = named in draft.pod_set.container_names
    is_anothers = not is_here and as_text(named) in owner.container_names
    return None if is_anothers else as_text(named)


def _may_be_a_patch(draft: PodSetDraft) -> bool:
    """What reaches a webhook is whole, and a patch names the object that it is for."""
    return draft.offline and not draft.workload.is_stored and bool(name_of(draft.workload.root))


def _is_partial(draft: PodSetDraft) -> bool:
    """A container with no image shows a patch, unless a runtime or the operator supplies the image."""
    if not _may_be_a_patch(draft) or draft.pod_set.operator.is_open or draft.workload.kind.is_laid_over:
        return False
    return any(each.fields and not each.fields.get("image") for each in draft.pod_set.containers)


def _earlier(draft: PodSetDraft, rule: str, listed: list[Container], for_device: bool) -> Container | None:
    """Where the rule has put such values before. To move them on would restart the pods."""
    count_work(len(draft.recorded) + len(draft.moved))
    holders = {
        slot.container
        for slot, placed in (draft.recorded | draft.moved).items()
        if placed.rule == rule and slot not in draft.confirmed and (slot.is_device or not for_device)
    }
    if not holders and rule == POD_LEVEL and _has_outranked_the_block(draft, listed[0]):
        return listed[0]
    return next((each for each in listed if each.name in holders), None)


def _has_outranked_the_block(draft: PodSetDraft, container: Container) -> bool:
    """A move leaves no record where the container had a value of its own for each of the block's."""
    repairs = as_text(annotations_of(draft.stored_root or {}).get(annotations.REPAIRS))
    if draft.stored is None or POD_LEVEL not in repairs or draft.stored.spec.get("resources"):
        return False
    own, block = get(draft.stored_root, container.path), in_block(draft.pod_set.spec.get("resources"), ())
    return bool(block) and all(get(own, (each.section, each.name)) is not None for each in block)
