"""Pods whose node has stopped answering. Their containers still say that they run."""

from webhook.faults.causes import Cause, CauseKind, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import as_text, maps_in, quoted
from webhook.why.case import Case
from webhook.why.pods import Pod
from webhook.why.room import room_for
from webhook.why.stamps import condition, holds
from webhook.why.wording import duration

NODE_LOST = CauseKind("node-lost", Gate.STARTUP, "A pod's node is gone, or does not answer")
POD_LEAVING = CauseKind(
    "pod-leaving", Gate.STARTUP, "A pod that is being deleted must go before the next is made"
)

_UNREACHABLE = ("node.kubernetes.io/unreachable", None, "")
# Seconds past the end of its grace. A node that is slow to clean up takes less.
STUCK_LEAVING = 600


def on_a_lost_node(case: Case, pod: Pod) -> Cause | None:
    lost = _loss(case, pod)
    if not lost:
        return None
    tolerations = maps_in(pod.spec.get("tolerations"))
    stays = any(
        each.get("key") in _UNREACHABLE
        and each.get("effect") != "NoSchedule"
        and "tolerationSeconds" not in each
        for each in tolerations
    )
    # Other controllers wait until the old pod is gone, which only its kubelet can confirm.
    waits = case.object.get("spec", {}).get("podReplacementPolicy") == "Failed"
    is_replaced = not (stays or waits) and pod.owner is not None and pod.owner.kind in ("ReplicaSet", "Job")
    if not (is_replaced or (pod.owner and _is_gone(case, pod))):
        return blocked(NODE_LOST, f"{lost}; bring it back, or delete pod {pod.name} with --force")
    room = room_for(case, pod)
    if room is None:
        return unsure(NODE_LOST, f"{lost}; its pod will be replaced, if another node has room")
    if room.never():
        return blocked(NODE_LOST, f"{lost}, and no other could hold its pod; bring it back, or add one")
    return waiting(NODE_LOST, f"{lost}; its pod will be replaced within minutes")


def leaving(case: Case, pod: Pod) -> Cause:
    """For a pod that is being deleted, and has no successor yet."""
    cure = f"delete pod {pod.name} with --force"
    if (lost := _loss(case, pod)) and not _is_gone(case, pod):
        return blocked(NODE_LOST, f"{lost}; bring it back, or {cure}")
    if case.seconds_since(pod.gone_by) > STUCK_LEAVING:
        return blocked(POD_LEAVING, f"an old pod is stuck terminating; look at its finalizers, or {cure}")
    left = duration(-case.seconds_since(pod.gone_by))
    return waiting(POD_LEAVING, f"pod {pod.name} is terminating, and has at most {left} left")


def _is_gone(case: Case, pod: Pod) -> bool:
    """Kubernetes clears away the pods of a node that was deleted, within about a minute."""
    return case.evidence.node(pod.node) == {}


def _loss(case: Case, pod: Pod) -> str:
    node, title = case.evidence.node(pod.node), f"node {quoted(pod.node)}"
    if node is None:
        # The kubelet gives a reason when it finds a pod unready. The node controller gives none.
        ready = condition(pod.object or {}, "Ready")
        is_told = any(each.get("reason") == "NodeNotReady" for each in case.events_about([pod])[:1])
        is_marked = ready.get("status") == "False" and not ready.get("reason")
        return f"{title} is not ready" if is_marked or is_told else ""
    if not node:
        return f"{title} is gone"
    ready = condition(node, "Ready")
    if not ready or holds(node, "Ready"):
        return ""
    seconds = case.seconds_since(as_text(ready.get("lastTransitionTime")))
    return f"{title} has not been ready for {duration(seconds)}"
