"""Keeping a stored workload's wiring through an UPDATE."""

from webhook import annotations, records
from webhook.faults.findings import Finding, Severity
from webhook.fields import as_map, brief, get
from webhook.gang.plan import Order, Plan
from webhook.kinds.workload import Workload
from webhook.rules.wiring.planning import has_gang_parent, plan_for
from webhook.rules.wiring.writer import OWN, Writer, finding, unprotected


def update(writer: Writer, stored: Workload) -> list[Finding]:
    """Templates get back what they had, since a change would restart them. The rest follows the spec."""
    wired = records.read_wired(stored.root)
    if wired is None:
        writer.editor.remove((*OWN, annotations.WIRED))
        return []
    if has_gang_parent(writer.workload.root):
        return []
    before = {pod_set.name: pod_set.template for pod_set in stored.pod_sets}
    ours = {"labels": set(wired.labels), "annotations": set(wired.annotations)}
    for pod_set in writer.workload.pod_sets:
        for section, keys in ours.items():
            had = as_map(get(before.get(pod_set.name), ("metadata", section)))
            values = {key: had[key] for key in sorted(keys.intersection(had))}
            writer.write(pod_set.path_of("metadata", section), values)
    writer.withdraw(wired)
    if resent := records.read_wired(writer.workload.root):
        writer.withdraw(resent)
    order = Order(writer.workload, writer.gang, [], wired.gang, writer.context, stored, wired)
    plan = plan_for(order)[1] or Plan()
    found = [finding(Severity.WARN, plan.warning)] if plan.warning else []
    if plan.obstacle:
        found += [unprotected(wired.scheduler, plan.obstacle)] if wired.own else []
        plan = Plan()
    own, policy = writer.write(OWN, plan.own), writer.write(writer.workload.policy.path, plan.policy)
    writer.record(wired._replace(own=own, policy=policy))
    counts = {pod_set.name: pod_set.count for pod_set in writer.workload.pod_sets}
    for role, count in wired.fixed.items():
        if (now := counts.get(role, 0)) < count:
            told = f"{wired.scheduler} was told to wait for {count} pods of {brief(role)}"
            cure = "It keeps the first figure; create the workload again to change it"
            found.append(finding(Severity.WARN, f"{told}, and there are now {now}. {cure}"))
    return found
