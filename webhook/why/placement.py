"""The placement gate: pods that exist, and have no node."""

import re

from webhook.capacity.lost_devices import PLUGIN_CURE
from webhook.faults.causes import Cause, CauseKind, Finder, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import Object, as_text, brief, get, maps_in, quoted
from webhook.why import groups
from webhook.why.any_gate import STARTING
from webhook.why.case import Case
from webhook.why.pods import Pod
from webhook.why.queue import QUEUE_FULL
from webhook.why.room import NO_NODE_FITS, UNSCHEDULABLE, Room, in_sorts, room_for
from webhook.why.shortage import CLUSTER_FULL, shortage, will_be_let_in
from webhook.why.stamps import condition, time_of
from webhook.why.wording import listed, pods, said

SCALE_UP = CauseKind(
    "scale-up", Gate.PLACEMENT, "Nodes are being added", is_under_way=True, overrules_checks=True
)
PREEMPTING = CauseKind(
    "preempting", Gate.PLACEMENT, "Room is being made", is_under_way=True, overrules_checks=True
)
VOLUME_PENDING = CauseKind(
    "volume-pending", Gate.PLACEMENT, "A volume is being made, or cannot be", is_under_way=True
)
SCHEDULING_GATE = CauseKind("scheduling-gate", Gate.PLACEMENT, "A gate holds its pods", is_under_way=True)
SCHEDULER_SILENT = CauseKind("scheduler-silent", Gate.PLACEMENT, "No scheduler has looked at its pods")
DEVICE_PLUGIN = CauseKind("device-plugin", Gate.PLACEMENT, "Some of its nodes have devices, and offer none")

# Those whose controllers take them off by themselves, once the rest of the gang is there.
_PASSING_GATES = ("grove.io/",)
# The Cluster Autoscaler's reasons, and Karpenter's.
_GROWING = ("TriggeredScaleUp", "Nominated")
_NOT_GROWING = ("NotTriggerScaleUp", "FailedScaleUp")
_PROVISIONING = ("Provisioning", "ExternalProvisioning")
_NOT_PROVISIONED = ("ProvisioningFailed", "FailedBinding")
# What holds a node only while other pods are on it.
_TAKEN = re.compile(
    "Too many pods|free ports|anti-affinity rules|spread constraints(?! .missing)|max volume count"
    "|No preemption victims|ReadWriteOncePod|pod number exceeded"
)
_ONE_A_NODE = re.compile("free ports|match pod anti-affinity rules")
_SHORT = re.compile("Insufficient|cannot allocate all claims|didn't have enough resources")
_BARRED = re.compile(
    "node affinity|untolerated taint|unschedulable[,.]|not found|pod affinity rules"
    "|missing required label|no available volume zone|available persistent volumes|is being deleted"
)
# From this release the scheduler says that preemption is no help on a node that is too small.
_TELLS_TOO_SMALL = (1, 34)
_MOST_SORTS = 8
# Seconds. An autoscaler answers a pod sooner, and a node that it asks for comes in half of the second figure.
_SLOWEST_AUTOSCALER, _SLOWEST_NODE = 300, 1800


@Finder
def unplaced(case: Case) -> list[Cause]:
    if faults := groups.faults_of_groups(case):
        return faults
    sorts = in_sorts(case.unplaced)[:_MOST_SORTS]
    causes = [each for alike in sorts for each in _with_lost_devices(case, alike, _cause(case, alike))]
    return list({cause.message: cause for cause in causes}.values())


def _with_lost_devices(case: Case, alike: list[Pod], cause: Cause) -> list[Cause]:
    room = None if cause.kind.is_under_way else room_for(case, alike[0])
    nodes = [brief(each) for each in room.nodes_without_their_plugin] if room else []
    if not nodes:
        return [cause]
    message = f"devices are on {listed(nodes, len(nodes))} too, and are not offered. {PLUGIN_CURE}"
    if cause.blocks:
        return [cause, blocked(DEVICE_PLUGIN, message)]
    return [cause._replace(details=(*cause.details, message))]


def _cause(case: Case, alike: list[Pod]) -> Cause:
    if gates := [as_text(gate.get("name")) for gate in maps_in(alike[0].spec.get("schedulingGates"))]:
        passing = (*_PASSING_GATES, *(start for each in case.witnesses for start in each.passing_gates))
        lasting = [gate for gate in gates if not gate.startswith(passing)]
        held = f"{pods(len(alike), 'is', 'are')} held by the scheduling gate {quoted((lasting or gates)[0])}"
        make = blocked if lasting else waiting
        return make(SCHEDULING_GATE, f"{held}, until whoever set it takes it off")
    if nominated := next((node for pod in alike if (node := pod.status.get("nominatedNodeName"))), None):
        return waiting(PREEMPTING, f"room is being made for it on node {quoted(nominated)}")
    events = case.events_about(alike)
    scaling = next((each for each in events if _is_from_autoscaler(each)), {})
    autoscaler = said("the autoscaler", scaling.get("message"))
    if scaling.get("reason") in _GROWING:
        make = (
            waiting if case.seconds_since(as_text(scaling.get("firstTimestamp"))) < _SLOWEST_NODE else unsure
        )
        return make(SCALE_UP, "nodes are being added for it", autoscaler)
    cause = _without_new_nodes(case, alike, _schedulers_words(alike, events), is_refused=bool(scaling))
    return cause._replace(details=(*cause.details, autoscaler)) if autoscaler else cause


def _is_from_autoscaler(event: Object) -> bool:
    is_karpenters = get(event, ("source", "component")) == "karpenter" and event.get("type") == "Warning"
    return is_karpenters or event.get("reason") in _GROWING + _NOT_GROWING


def _schedulers_words(alike: list[Pod], events: list[Object]) -> str:
    texts = [condition(pod.object or {}, "PodScheduled").get("message") for pod in alike]
    failures = [each for each in events if each.get("reason") in ("FailedScheduling", "Unschedulable")]
    texts += [each.get("message") for each in failures if not _is_from_autoscaler(each)]
    return next((text for text in map(as_text, texts) if text), "")


def _without_new_nodes(case: Case, alike: list[Pod], text: str, is_refused: bool) -> Cause:
    """`is_refused` says that an autoscaler has looked at the pods, and adds no node."""
    scheduler = as_text(alike[0].spec.get("schedulerName"))
    if ("unbound immediate" in text or not text) and (cause := _awaiting_a_volume(case, alike[0], text)):
        return cause
    if not text and all(case.is_overdue(pod.created) for pod in alike):
        message = f"no scheduler called {quoted(scheduler)} has looked at its pods. See that one is running"
        make = blocked if case.evidence.events_of(case.namespace, case.uid) is not None else unsure
        return make(SCHEDULER_SILENT, message)
    words = said(scheduler, text.partition(" preemption:")[0])
    if any(each.over_quota.search(text) for each in case.witnesses if each.over_quota):
        return waiting(QUEUE_FULL, "its queue has no quota free for it now", words)
    room = room_for(case, alike[0])
    found = (room.never() or shortage(case, alike, room)) if room else None
    may_grow = room is not None and room.can_grow and not is_refused and "not found" not in text
    # Where the scheduler names what we did not look at, as a missing claim, freeing room is no cure.
    if found and (not may_grow if found.blocks else not _is_barred(text)):
        return found
    if not text:
        message = f"its pods are new, and {quoted(scheduler)} has yet to look at them"
        return waiting(STARTING.at(Gate.PLACEMENT), message)
    if may_grow:
        make = waiting if case.seconds_since(alike[0].created) < _SLOWEST_AUTOSCALER else unsure
        return make(SCALE_UP, "no node suits it yet, and an autoscaler could add one", words)
    is_on_each = room and room.sizes and room.sizes.keys() <= {pod.node for pod in case.pods}
    if is_on_each and case.needs_all_at_once and _ONE_A_NODE.search(text):
        message = "its pods cannot share a node, and each node that they may use has one"
        return blocked(NO_NODE_FITS, f"{message}. Ask for fewer, or add a node", words)
    cause = _by_the_schedulers_words(case, alike, text, room)
    return cause._replace(details=(words,))


def _awaiting_a_volume(case: Case, pod: Pod, text: str) -> Cause | None:
    """While a volume is made for the node that it has chosen, the scheduler says nothing for ten minutes."""
    volumes = maps_in(pod.spec.get("volumes"))
    claims = [get(each, ("persistentVolumeClaim", "claimName")) for each in volumes]
    claims += [f"{pod.name}-{each['name']}" for each in volumes if "ephemeral" in each]
    events = [event for name in claims if name for event in case.events_named("PersistentVolumeClaim", name)]
    events = [event for event in events if event.get("reason") in _PROVISIONING + _NOT_PROVISIONED]
    if not (events or text):
        return None
    # A provisioner says that it is at work before each failure.
    latest = max(events, key=lambda e: (e.get("reason") in _NOT_PROVISIONED, time_of(e)), default={})
    words = said("its claim", latest.get("message")) or said("the scheduler", text)
    if latest.get("reason") in _NOT_PROVISIONED:
        return blocked(VOLUME_PENDING, "no volume can be made for its claim", words)
    make = unsure if case.is_overdue(pod.created) else waiting
    return make(VOLUME_PENDING, "its claim has no volume yet", words)


def _is_barred(text: str) -> bool:
    return bool(_BARRED.search(text)) and not (_TAKEN.search(text) or _SHORT.search(text))


def _by_the_schedulers_words(case: Case, alike: list[Pod], text: str, room: Room | None) -> Cause:
    has_no_node = f"{pods(len(alike), 'has', 'have')} no node"
    tells_too_small = case.subject.context.view.version >= _TELLS_TOO_SMALL
    reasons, _, preemption = text.partition(" preemption:")
    # Before that release, a node that is too small has "no preemption victims" like one that is full.
    is_full = _TAKEN.search(text if tells_too_small else reasons)
    if is_full or (room and _SHORT.search(reasons)) or "Insufficient" in preemption:
        if will_be_let_in(case, alike, room, reasons):
            return waiting(CLUSTER_FULL, f"{has_no_node}, while other pods are in the way")
        return unsure(CLUSTER_FULL, f"{has_no_node}, while pods are in the way that are not seen to end")
    if _is_barred(reasons) or ("Insufficient" in reasons and tells_too_small and "not helpful" in text):
        return blocked(UNSCHEDULABLE, f"{has_no_node}, and no pod's ending would give one")
    return unsure(UNSCHEDULABLE, has_no_node)
