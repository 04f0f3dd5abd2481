"""Wiring a new workload."""

from hashlib import sha256

from webhook import records
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, as_map, as_text, controller_of, maps_in, name_of
from webhook.gang.plan import Order, Plan, gang_name, is_gang_name
from webhook.records import Wired
from webhook.rules.wiring.obstacles import obstacle_to
from webhook.rules.wiring.planning import OPERATOR, has_gang_parent, is_claimed, left_out, plan_for
from webhook.rules.wiring.writer import OWN, Writer, finding, unprotected


def disown(writer: Writer) -> str:
    """Undo a record that a new object brings, which is a copy's or is made up.

    Returns the gang's name if it is neither, and we are being called again for one request.
    """
    root = writer.workload.root
    earlier = records.read_wired(root)
    if earlier is None or has_gang_parent(root):
        return ""
    writer.unwire(earlier)
    return earlier.gang if earlier.request == _fingerprint(root) and is_gang_name(earlier.gang, root) else ""


def create(writer: Writer, nonce: str, offline: bool = False) -> list[Finding]:
    root, name = writer.workload.root, disown(writer)
    if not (writer.workload.strict or writer.workload.may_be_gang) or has_gang_parent(root):
        return []
    order = Order(writer.workload, writer.gang, [], name or gang_name(root, nonce), writer.context)
    scheduler, plan = plan_for(order)
    if plan is None or is_claimed(plan, writer.workload, writer.editor.object):
        return []
    if obstacle := obstacle_to(plan, scheduler, order, writer.editor.object, offline):
        is_lone_pod = sum(pod_set.count for pod_set in writer.workload.pod_sets) <= 1
        return [] if is_lone_pod else [unprotected(scheduler, obstacle)]
    found = []
    if not writer.workload.kind.is_template and _wire(writer, scheduler, plan, order.name):
        found.append(finding(Severity.REPAIR, f"{scheduler} is not told of this gang"))
    if shortfall := left_out(order):
        found.append(finding(Severity.WARN, f"{scheduler} {shortfall}"))
    return [] if scheduler == OPERATOR else found


def _wire(writer: Writer, scheduler: str, plan: Plan, name: str) -> bool:
    """False if there was nothing to write."""
    wired = Wired(
        scheduler,
        name if plan.labels or plan.annotations else "",
        _fingerprint(writer.workload.root),
        labels=writer.write_templates("labels", plan.labels),
        annotations=writer.write_templates("annotations", plan.annotations),
        own=writer.write(OWN, plan.own),
        policy=writer.write(writer.workload.policy.path, plan.policy),
        fixed={role.pod_set.name: role.members for role in writer.gang.roles if plan.fixed and role.members},
        pod_group=plan.pod_group,
    )
    if not (wired.labels or wired.annotations or wired.own or wired.policy):
        return False
    writer.record(wired)
    return True


def _fingerprint(obj: Object) -> str:
    """The same for each call about one CREATE, whose time the API server has put into managedFields."""
    metadata = as_map(obj.get("metadata"))
    moment = max((as_text(entry.get("time")) for entry in maps_in(metadata.get("managedFields"))), default="")
    owner = (controller_of(obj) or {}).get("uid")
    identity = [obj.get("kind"), metadata.get("namespace"), name_of(obj), owner, moment]
    return sha256(repr(identity).encode(errors="replace")).hexdigest()[:12]
