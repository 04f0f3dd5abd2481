"""A gang in words and tables, for `muster explain`."""

from collections.abc import Iterator

import click

from webhook.capacity.fit import Fit
from webhook.capacity.node_needs import on_nodes
from webhook.capacity.quotas import in_quotas
from webhook.capacity.subject import Subject
from webhook.cli.bars import bars
from webhook.cli.in_use import with_use
from webhook.cli.terminal import count, table
from webhook.fields import Object, as_map, as_text, brief, dotted, maps_in
from webhook.gang import sizing
from webhook.gang.sizing import Gang, Role
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.resources import amounts, pod
from webhook.resources.amounts import Amounts
from webhook.resources.shared_gpus import gpus_in_words, shares_in_words
from webhook.rules.systems import with_pods
from webhook.view.priority_classes import PRIORITY_CLASSES
from webhook.why.evidence import Evidence

_NOT_COUNTED = "Not counted, because it cannot be read"
_IF_LARGER = ", counted only where it is the larger"


def fits_of(workload: Workload, gang: Gang, context: Context, evidence: Evidence | None) -> list[list[Fit]]:
    """In its queues, and in its quotas and on nodes."""
    subject = with_pods(Subject(workload, gang, context, {}))
    in_queues = list(subject.held.fits()) if subject.held else []
    in_queues += [fit for job in subject.scheduled for fit in job.fits(job.total(gang.stages)) if fit.needed]
    found = [in_queues, [*in_quotas(gang.stages, workload, context), *on_nodes(gang, context)]]
    return [with_use(fits, subject, evidence) for fits in found] if evidence else found


def explanation(workload: Workload, gang: Gang, context: Context, evidence: Evidence | None) -> list[str]:
    in_queues, in_room = fits_of(workload, gang, context, evidence)
    sections = {
        "Members": list(_membership(workload, gang, context)),
        "Each pod": [line for roles in gang.stages for role in roles for line in _sources(role, context)],
        "Devices behind claims": [f"{brief(name)}: {number}" for name, number in gang.devices.items()],
        "Charge against the most that its queue could have": bars(in_queues),
        "Need against room": bars(in_room),
        _NOT_COUNTED: gang.incomplete,
    }
    return ["", *_table(workload, gang), *_with_titles(sections)]


def pods_alone(subject: Subject) -> list[str]:
    """For a kind that has no gang."""
    lines = [line for role in subject.pods for line in _sources(role, subject.context)]
    return _with_titles({"Each pod": lines, _NOT_COUNTED: subject.workload.unread})


def _with_titles(sections: dict[str, list[str]]) -> list[str]:
    lines = []
    for title, body in sections.items():
        if body:
            lines += ["", click.style(title, bold=True), *(f"  {line}" for line in body)]
    return lines


def _table(workload: Workload, gang: Gang) -> list[str]:
    roles = [role for stage in gang.stages for role in stage]
    names = sorted({name for role in roles for name in role.requests} | gang.min_resources.keys())

    def cells(sizes: Amounts) -> list[str]:
        return [amounts.spell(name, sizes[name]) if name in sizes else "-" for name in names]

    rows = [["ROLE", "PODS", "MEMBERS", *map(brief, names)]]
    for number, stage in enumerate(gang.stages, 1):
        for role in stage:
            name = f"{brief(role.pod_set.name)} (each)"
            rows.append([name, str(role.pod_set.count), str(role.members), *cells(role.requests)])
        if len(gang.stages) > 1:
            members = sum(role.members for role in stage)
            rows.append([f"stage {number}", "", str(members), *cells(sizing.total(stage))])
    pods = sum(role.pod_set.count for role in gang.roles)
    rows.append(["gang", str(pods), str(gang.min_member), *cells(gang.min_resources)])
    if (runs := workload.trial.parallel_runs) > 1:
        peak = {name: size * runs for name, size in gang.min_resources.items()}
        rows.append([f"peak of {runs} trials", str(pods * runs), str(gang.min_member * runs), *cells(peak)])
    return table(rows, right=range(1, len(rows[0])))


def _membership(workload: Workload, gang: Gang, context: Context) -> Iterator[str]:
    if workload.minimum:
        yield f"The minimum is {workload.minimum.value}, from {dotted(workload.minimum.path)}."
    if workload.policy.min_resources_path:
        yield f"The gang's resources are the author's, from {dotted(workload.policy.min_resources_path)}."
    if len(gang.stages) > 1:
        number = next(number for number, stage in enumerate(gang.stages, 1) if stage is gang.roles)
        yield f"Stages run in turn. The members are stage {number}'s; resources are the most of any."
    priorities = context.view[PRIORITY_CLASSES].values
    for role in gang.roles:
        pod_set, name = role.pod_set, brief(role.pod_set.name)
        left_out = f"{name}: {count(pod_set.count - role.members, 'pod')} left out"
        if pod_set.membership.late and pod_set.count:
            room = " Room is kept for it." if role.reserved else ""
            yield f"{left_out}: {pod_set.membership.late}.{room}"
        elif role.members < pod_set.count and workload.minimum:
            priority = priorities.get(as_text(pod_set.spec.get("priorityClassName")), 0)
            yield f"{left_out}: the minimum is filled by priority (here {priority}), then in the order above."
        elif role.members < pod_set.count:
            yield f"{left_out}: it can start with {pod_set.needed}."


def _sources(role: Role, context: Context) -> Iterator[str]:
    """Each part of a pod's size. The parts do not simply add up, so each says how it counts."""
    spec, around, name = role.pod_set.spec, role.surroundings, brief(role.pod_set.name)
    fraction = context.known.fraction_in(role.pod_set.template)
    has_other_devices = role.claims or fraction
    for container in maps_in(spec.get("containers")):
        if not has_other_devices or around.default_requests or pod.stated_requests(container):
            yield f"{name}: container {_container(container, around.default_requests)}"
    if fraction:
        gpus = gpus_in_words(fraction.devices)
        yield f"{name}: shared GPU: {fraction.part} of {gpus} ({fraction.scheduler})"
    for share in shares_in_words(role.pod_set.template):
        yield f"{name}: shared GPU: {share}"
    for claim in role.claims:
        devices = ", ".join(f"{brief(of_class)} {number}" for of_class, number in claim.counts.items())
        least = "" if claim.is_counted_exactly else "at least "
        whose = "" if claim.is_per_pod else ", shared by all pods"
        yield f"{name}: claim {brief(claim.name)}: {least + devices if devices else 'not known'}{whose}"
    for container in maps_in(spec.get("initContainers")):
        text = _container(container, around.default_requests)
        part = f"sidecar {text}" if pod.is_sidecar(container) else f"init container {text}{_IF_LARGER}"
        yield f"{name}: {part}"
    for extra in around.injected:
        own = extra.limits | extra.requests
        filled = {key: size for key, size in around.default_requests.items() if key not in own}
        text = f"container {brief(extra.name)}: {_parts({'injected': own, 'LimitRange': filled})}"
        yield f"{name}: init {text}{_IF_LARGER}" if extra.init else f"{name}: {text}"
    if around.honours_pod_level and (own := pod.pod_level_requests(spec, around)):
        yield f"{name}: in place of the containers' total: {_parts({'pod-level': own})}"
    if around.overhead:
        yield f"{name}: overhead: {_parts({'RuntimeClass': around.overhead})}"


def _container(container: Object, defaults: Amounts) -> str:
    requests = amounts.read(as_map(container.get("resources")).get("requests"))
    stated = pod.stated_requests(container)
    parts = {
        "request": requests,
        "limit": {name: size for name, size in stated.items() if name not in requests},
        "LimitRange": {name: size for name, size in defaults.items() if name not in stated},
    }
    return f"{brief(container.get('name'))}: {_parts(parts)}"


def _parts(by_source: dict[str, Amounts]) -> str:
    parts = []
    for source, sizes in by_source.items():
        if figures := [f"{brief(name)} {text}" for name, text in amounts.spell_all(sizes).items()]:
            parts.append(f"{', '.join(figures)} ({source})")
    return "; ".join(parts) or "asks for nothing"
