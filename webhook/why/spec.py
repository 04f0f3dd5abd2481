"""The spec gate: an operator that has made no pods, and has been refused none."""

from webhook.faults.causes import Cause, CauseKind, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import as_map, as_text, brief, get, maps_in
from webhook.why.any_gate import STARTING
from webhook.why.case import Case
from webhook.why.stamps import created_at
from webhook.why.wording import pods, said

OPERATOR_SILENT = CauseKind("operator-silent", Gate.SPEC, "It has no status, pods or events")
OPERATOR_ERROR = CauseKind("operator-error", Gate.SPEC, "Pods are lacking, and the operator says why")
NO_PODS = CauseKind("no-pods", Gate.SPEC, "Pods are lacking without a word, or it asks for none")
NO_RUN = CauseKind("no-run", Gate.SPEC, "No job of this template is under way", is_under_way=True)


def without_pods(case: Case) -> Cause:
    """The last resort, where nothing else explains why pods are lacking."""
    kind = case.subject.workload.kind
    if not case.needed:
        make = blocked if case.subject.workload.pod_sets and not kind.is_service else unsure
        return make(NO_PODS, "it asks for no pods")
    wanted = case.needed + (case.late if len(case.pods) >= case.needed else 0)
    lack = f"{len(case.pods)} of {pods(wanted)} {'exists' if wanted == 1 else 'exist'}"
    if complaint := _complaint(case):
        return unsure(OPERATOR_ERROR, lack, complaint)
    if not case.is_overdue(
        max([created_at(case.object), *(pod.started or pod.created for pod in case.all_pods)])
    ):
        return waiting(STARTING.at(Gate.SPEC), f"it is new, and {lack} so far")
    if case.all_pods or case.events or has_a_value(case.object.get("status")):
        return unsure(NO_PODS, f"{lack}, and its controller gives no reason")
    manager = as_text(get(case.object, ("spec", "managedBy")))
    operator = brief(manager) if manager else f"the operator of {brief(kind.kind)}"
    message = f"it has no status, pods or events. See that {operator} is running, and watches this namespace"
    return blocked(OPERATOR_SILENT, message)


def has_a_value(status: object) -> bool:
    """A CRD's defaults can fill a status with zeros."""
    return any(map(has_a_value, status.values())) if isinstance(status, dict) else bool(status)


def _complaint(case: Case) -> str:
    for event in case.events:
        if event.get("type") == "Warning" and get(event, ("involvedObject", "kind")) != "Pod":
            source = as_text(event.get("reportingComponent") or get(event, ("source", "component")))
            return said(source or "an event", event.get("message"))
    status = as_map(case.object.get("status"))
    unmet = [c.get("message") for c in maps_in(status.get("conditions")) if c.get("status") == "False"]
    texts = [status.get("message"), get(status, ("applicationState", "errorMessage")), *unmet]
    return said("its status", next((text for text in map(as_text, texts) if text), ""))
