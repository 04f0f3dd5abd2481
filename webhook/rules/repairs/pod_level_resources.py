"""A pod spec's `resources` go to the main container, unless they are a budget."""

from typing import Any

from webhook.editor import Editor
from webhook.faults.rules import repair
from webhook.fields import Object, Path, as_map, as_text, maps_in, quoted
from webhook.kinds.pod_set import Container
from webhook.records import CLAIMS, Slot
from webhook.resources import amounts, names, pod
from webhook.rules.draft import POD_LEVEL, PodSetDraft
from webhook.rules.repairs import wrong_places
from webhook.rules.repairs.budgets import must_stay
from webhook.rules.repairs.main_container import ask, doubt, main_container, may_omit_containers
from webhook.rules.repairs.wrong_places import Misplaced, in_block, listing, move_claims
from webhook.view.limit_ranges import LIMIT_RANGES
from webhook.view.namespaces import NAMESPACES
from webhook.view.quotas import QUOTAS


def _blocks(draft: PodSetDraft) -> tuple[Any, Any]:
    """In the object, and in last-applied."""
    return draft.pod_set.spec.get("resources"), draft.applied.spec.get("resources") if draft.applied else None


@repair(POD_LEVEL, reads=(LIMIT_RANGES, NAMESPACES, QUOTAS), when=lambda draft: any(_blocks(draft)))
def pod_level_resources(draft: PodSetDraft) -> None:
    """Moves a pod spec's `resources` to the main container.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
    -  resources: {limits: {nvidia.com/gpu: 1}}
       containers:
         - name: main
    +      resources: {limits: {nvidia.com/gpu: 1}}
    ```

    From Kubernetes 1.34 a pod's `resources` can be a deliberate budget for all its containers.
    They stay if all of these hold, and otherwise all move:

    - The cluster honours them (`podLevelResources`), and the kind's schema has the field. The Training
      Operator's do not.
    - They name only cpu, memory and hugepages.
    - The pod has several containers, counting init containers, or its one container states resources of
      its own. Or the move could change what becomes of the pod: a container may be injected, a LimitRange
      has a default or a bound for the same resource, a quota makes each container state its cpu or memory,
      or muster cannot read what would show these. A budget below a LimitRange's default, which Kubernetes
      would refuse, still moves.

    A container may be injected by the operator, by your `sidecars` setting, or by a webhook that a label or
    an annotation of the pod or its namespace turns on: `istio.io/rev`, Dapr's, those of GKE's storage
    drivers, and any with `inject` in its name.

    Their `claims` always move, since Kubernetes refuses them there. On a Pod, moved values outrank what a
    LimitRange filled in, and a pod-level request that equals the containers' total is dropped as the
    server's own default. If the merged result is invalid, the denial names both places.
    """
    path = draft.pod_set.path_of("spec", "resources")
    if path is None:
        return
    found = wrong_places.find(in_block, path, *_blocks(draft))
    has_device = wrong_places.holds_a_device(draft, path, found)
    main = main_container(draft, POD_LEVEL, has_device)
    if main is None:
        if found and not _could_be_budget(draft, found):
            ask(draft, POD_LEVEL, path, listing(found), found)
        elif has_device:
            ask(draft, POD_LEVEL, path, CLAIMS)
        return
    if has_device:
        doubt(draft, POD_LEVEL, path, listing(found) if found else CLAIMS, main)
    if not all(draft.can_place(main, entry.section) for entry in found):
        return
    if not found:
        _move_claims_alone(draft, path, main)
        return
    draft.resent.add(POD_LEVEL)
    could_stay = _could_be_budget(draft, found)
    if could_stay and _is_budget(draft, found, main):
        was_moved = any(placed.rule == POD_LEVEL for placed in draft.moved.values())
        if was_moved and not draft.workload.kind.is_pod:
            old_values = f"its old values leave container {quoted(main.name)}"
            draft.report(POD_LEVEL, path, f"is now a budget for the whole pod, so {old_values}")
        _move_claims_alone(draft, path, main)
        return

    defaults = _server_defaults(draft, found)
    written = [entry for entry in found if entry.path not in defaults]
    wrong_places.move(draft, POD_LEVEL, written, main, up_to=path[:-1])
    for default in defaults:
        draft.editor.remove(default, up_to=path[:-1])
    move_claims(draft, path, main)
    _follow_limits(draft, written, main)
    values, container = listing(written or found), f"container {quoted(main.name)}"
    if could_stay:
        draft.report(POD_LEVEL, path, f"{values} on the pod is only for {container}, and is clearer there")
    else:
        draft.report(POD_LEVEL, path, f"{values} must be on {container}, not on the pod")


def _move_claims_alone(draft: PodSetDraft, path: Path, main: Container) -> None:
    """Kubernetes refuses claims even in a block that it honours."""
    if draft.editor.get((*path, CLAIMS)) and draft.can_place(main, "limits"):
        move_claims(draft, path, main)
        draft.report(POD_LEVEL, path, f"claims must be on container {quoted(main.name)}, not on the pod")


def _could_be_budget(draft: PodSetDraft, found: list[Misplaced]) -> bool:
    """Whether the cluster honours the block as it stands."""
    return draft.workload.keeps_pod_level(draft.context) and not any(
        s.recovered or s.path[-2] != s.section or not names.is_pod_level(s.name) for s in found
    )


def _is_budget(draft: PodSetDraft, found: list[Misplaced], main: Container) -> bool:
    """Whether the author may have meant the block, or the pod would fare differently without it."""
    # A request that replaces the containers has none of the values that the stored ones were given.
    still_moved = draft.stored is not None and not in_block(draft.stored.spec.get("resources"), ())
    record = draft.recorded | draft.moved if still_moved else draft.moved
    moved = {slot.name for slot, each in record.items() if each.rule == POD_LEVEL and slot.section != CLAIMS}
    was_moved = draft.stored is not None and bool(moved)
    # Its move cannot be undone, though the cluster may have come to honour it.
    if was_moved and draft.workload.immutable:
        return False
    # This is an edit of a value that was moved, and the rest of the block is not in the request.
    if was_moved and draft.partial and any(entry.name in moved for entry in found):
        return False
    if len(draft.pod_set.containers) > 1 or any(_own_resources(draft, main).values()):
        return True
    if may_omit_containers(draft):
        return True
    # A stored template is not restarted because a LimitRange has come.
    return not was_moved and must_stay(draft, draft.pod_set.spec["resources"])


def _own_resources(draft: PodSetDraft, container: Container) -> Object:
    """What the container's author wrote: not what we moved there, nor what the API server filled in."""
    resources = as_map(draft.resources(container))
    own: Object = {CLAIMS: []}
    for claim in maps_in(resources.get(CLAIMS)):
        if Slot(container.name, CLAIMS, as_text(claim.get("name"))) not in draft.earlier_claims:
            own[CLAIMS].append(claim)
    for section in names.SECTIONS:
        values = as_map(resources.get(section))
        own[section] = {n: v for n, v in values.items() if _is_own(draft, Slot(container.name, section, n))}
    if draft.workload.kind.is_pod:
        for name, limit in as_map(resources.get("limits")).items():
            moved = draft.moved.get(Slot(container.name, "limits", name))
            if moved and moved.rule == POD_LEVEL and own["requests"].get(name) == limit:
                own["requests"].pop(name, None)
    return own


def _is_own(draft: PodSetDraft, slot: Slot) -> bool:
    # A limit that was added for a request is as much the author's as that request is.
    if slot in draft.moved and draft.moved[slot].rule == "device-limit":
        slot = slot._replace(section="requests")
    return not draft.yields(slot, POD_LEVEL)


def _server_defaults(draft: PodSetDraft, found: list[Misplaced]) -> set[Path]:
    """The values in a Pod's block that the API server copied there from its containers' total."""
    if not (draft.workload.kind.is_pod and draft.context.honours_pod_level):
        return set()
    candidates = [each for each in found if each.section == "requests" and names.is_pod_level(each.name)]
    candidates += [each for each in found if each.section == "limits" and names.is_hugepages(each.name)]
    if not candidates:
        return set()
    as_written = Editor(draft.editor.object)
    if draft.moved or draft.limit_range_defaults():
        for container in draft.pod_set.containers:
            as_written.set(container.path, _own_resources(draft, container))
    # On an UPDATE the server's total includes what we and the LimitRange added the first time.
    roots = [as_written.object, draft.editor.object] if draft.stored else [as_written.object]
    totals = [pod.container_total(as_map(draft.pod_set.template_in(root).get("spec")), {}) for root in roots]
    return {
        entry.path
        for entry in candidates
        if any(amounts.read({entry.name: entry.value}).items() & total.items() for total in totals)
    }


def _follow_limits(draft: PodSetDraft, moved: list[Misplaced], main: Container) -> None:
    """Had the limit been on the container, the request would have followed it and not the LimitRange."""
    if not draft.workload.kind.is_pod:
        return
    filled = draft.limit_range_defaults()
    if not filled and draft.is_first_visit:
        return
    for entry in moved:
        request = Slot(main.name, "requests", entry.name)
        if entry.section != "limits" or Slot(main.name, "limits", entry.name) not in draft.confirmed:
            continue
        if request in filled:
            draft.place(POD_LEVEL, main, "requests", entry.name, entry.value, entry.path)
        elif request in draft.moved:
            # The API server made it from this limit when the Pod was created.
            draft.confirmed.add(request)
