"""Resources that the API server would refuse on a pod."""

from collections.abc import Iterator
from typing import Any

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.findings import UNFILLED
from webhook.faults.rules import check
from webhook.fields import Path, as_map, brief, dotted, get, looks_unfilled, quoted
from webhook.gang.containers import containers_of
from webhook.gang.sizing import Role
from webhook.resources import names, quantity, units
from webhook.resources.quantity import QuantityError
from webhook.resources.soundness import TOO_MANY_CORES
from webhook.rules.proof import for_each_pod, has_pods_to_make
from webhook.rules.spec.blocks import Block, blocks_of, may_have_faulty_values
from webhook.rules.spec.volume_sizes import misspelt_sizes
from webhook.rules.spec.whole_pods import faults_of_pod


def _may_be_invalid(subject: Subject) -> bool:
    workload = subject.workload
    is_put_together = bool(workload.kind.reads or workload.flaws)
    if may_have_faulty_values(subject) or is_put_together or workload.policy.min_resources_path:
        return True
    return any(misspelt_sizes(workload))


@check("invalid-resources", Gate.SPEC, denies_services=True, when=_may_be_invalid)
def invalid_resources(subject: Subject) -> Iterator[Fault]:
    """Denies resources that the API server would refuse on a pod:

    - A value that is no quantity or is negative. A quantity may have 100 characters and an exponent
      within ±100. For a misspelt unit, such as `64GB` or `4 cores`, it offers the same figure in a valid one.
    - Such a unit in an `emptyDir`'s `sizeLimit`, or in a claim template's `storage`.
    - An unknown name with no domain.
    - A request above its limit, and a device's or hugepages' request that is unlike its limit.
    - Hugepages with no limit, with no cpu or memory beside them, or in part of a page.
    - A pod's own `resources` that are below its containers'.
    - Any of these in the pod that a TrainJob and its runtime make together. Where only Trainer 2.3 and
      later would make that pod, it warns.
    - Spark's cores above its `coreLimit`, and memory that is not in Java's units, such as `4Gi` or `1.5g`.

    It warns of cpu in a unit of memory, such as `500M`, and of an InferenceService's request that is above
    the limit which KServe or its runtime fills in.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       containers:
         - name: main
    -      resources: {limits: {memory: 4GB}}
    +      resources: {limits: {memory: 4G}}
    ```
    """
    for block in blocks_of(subject):
        for within, message in _problems(subject, block):
            yield block.fault(Outlook.NEVER, within, message)
        yield from _cpu_in_bytes(block)
        if block.is_patched:
            continue
        for within, message in _mismatches(subject, block):
            fault = block.fault(Outlook.NEVER, within, message)
            yield fault._replace(position=(*fault.position, "after the faults of the value itself"))
    yield from misspelt_sizes(subject.workload)
    for at, message, is_certain, excuse in subject.workload.flaws:
        outlook = Outlook.NEVER if is_certain else Outlook.UNLESS
        yield Fault(outlook, at, message, (at, brief(get(subject.workload.root, at))), excuse=excuse)
    if has_pods_to_make(subject):
        yield from for_each_pod(
            subject, lambda role: [*faults_of_pod(subject, role), *_inherited(subject, role)]
        )
    if path := subject.workload.policy.min_resources_path:
        for name, value in sorted(subject.workload.at(path).items()):
            if problem := _number_problem(subject, name, value):
                # The CRD refuses what is no quantity, whoever reads it.
                is_unread = subject.workload.policy.may_be_unread and quantity.nanos(value) is not None
                excuse = subject.context.known.unread_policy if is_unread else ""
                identity = ("minResources", name, brief(value))
                yield Fault(Outlook.NEVER, (*path, name), problem, identity, excuse=excuse)


def _cpu_in_bytes(block: Block) -> Iterator[Fault]:
    for section, name, value in block.values():
        if (
            name == "cpu"
            and (quantity.nanos(value) or 0) >= TOO_MANY_CORES
            and (meant := units.as_cpu(value))
        ):
            message = f"cpu {brief(value)} is millions of cores; did you mean {meant}?"
            yield block.fault(Outlook.UNLESS, (section, name), message)


def _inherited(subject: Subject, role: Role) -> Iterator[Fault]:
    """Faults of a template that the kind has put together from the author's values and another object's."""
    reads = subject.workload.kind.reads
    # KServe's kind tells of its own, as flaws.
    if role.pod_set.editable or not reads or subject.workload.kind.is_service:
        return
    told = subject.once(
        "faults as written",
        lambda: {within for block in blocks_of(subject) for within, _ in _all_problems(subject, block)},
    )
    for container in containers_of(role.pod_set):
        merged = Block(as_map(container.fields.get("resources")), (), "", "", 0)
        for within, message in _all_problems(subject, merged):
            if within not in told:
                text = f"{container}, with what its runtime gives it: {dotted(within)}: {message}"
                yield Fault(Outlook.NEVER, role.pod_set.path, text, (str(container), *within), rests_on=reads)


def _all_problems(subject: Subject, block: Block) -> list[tuple[Path, str]]:
    return [*_problems(subject, block), *_mismatches(subject, block)]


def _problems(subject: Subject, block: Block) -> Iterator[tuple[Path, str]]:
    is_placeholder = subject.workload.is_placeholder
    if type(block.resources) is not dict:
        if not is_placeholder(block.resources):
            yield (), f"expected a map of limits and requests, found {quoted(block.resources)}"
        return
    for section in names.SECTIONS:
        values = block.resources.get(section)
        if values is not None and type(values) is not dict and not is_placeholder(values):
            yield (section,), f"expected a map of quantities, found {quoted(values)}"
    for section, name, value in block.values():
        problem = (
            _number_problem(subject, name, value) if names.is_valid(name) else _name_problem(subject, name)
        )
        if problem:
            yield (section, name), problem


def _name_problem(subject: Subject, name: str) -> str | None:
    if subject.workload.is_placeholder(name):
        return None
    device = subject.context.settings.gpu_resource
    hint = f"write cpu, memory, ephemeral-storage, hugepages-<size> or a device's full name, like {device}"
    return f"{quoted(name)} is not a resource; {hint}"


def _number_problem(subject: Subject, name: str, value: Any) -> str | None:
    try:
        negative = quantity.from_json(value).nanos < 0
    except QuantityError as error:
        if subject.workload.is_placeholder(value):
            return None
        cure = units.respelt(name, value) or "one like 2, 500m or 4Gi"
        problem = UNFILLED if looks_unfilled(value) else f"{error}; write {cure}"
        return f"{quoted(value)} {problem}"
    return f"{brief(value)} is negative; write 0 or more" if negative else None


def _mismatches(subject: Subject, block: Block) -> Iterator[tuple[Path, str]]:
    limits = as_map(get(block.resources, ("limits",)))
    for name, value in as_map(get(block.resources, ("requests",))).items():
        if name not in limits or limits[name] == value:
            continue
        request, limit = quantity.nanos(value), quantity.nanos(limits[name])
        if request is None or limit is None or request == limit:
            continue
        exact = names.is_device(name) or names.is_hugepages(name)
        if exact or request > limit:
            at = (*block.path, "limits", name)
            relation = "differs from" if exact else "is above"
            cure = "make them equal" if exact else "lower it or raise the limit"
            other = f"the limit {brief(limits[name])} at {dotted(subject.origins.get(at, at))}"
            yield ("requests", name), f"the request {brief(value)} {relation} {other}; {cure}"
