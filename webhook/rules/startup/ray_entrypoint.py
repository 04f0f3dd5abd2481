"""A RayJob's entrypoint is one actor, so one node of its cluster must offer all that it reserves."""

import json
import re
from collections.abc import Iterator
from typing import Any

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.fields import Object, Path, annotations_of, as_map, as_text, brief, get, maps_in
from webhook.gang.gpus import Gpus
from webhook.gang.sizing import Role
from webhook.resources import amounts
from webhook.resources.quantity import ONE

_CLUSTER = "rayClusterSpec"
_FIELDS = {"GPU": "entrypointNumGpus", "CPU": "entrypointNumCpus"}
_CUSTOM = "entrypointResources"
# Ray or KubeRay gives a node these unasked.
_DETECTED = re.compile(r"accelerator_type:|node:|[A-Z]PU|neuron_cores|RBLN|memory|object_store_memory")
_OWN_COMMAND = "ray.io/overwrite-container-cmd"
_ANY = float("inf")


def entrypoint_faults(subject: Subject) -> Iterator[Fault]:
    jobs: dict[Path, list[Role]] = {}
    for role in subject.pods:
        if _CLUSTER in (path := role.pod_set.path):
            jobs.setdefault(path[: path.index(_CLUSTER)], []).append(role)
    for at, roles in jobs.items():
        needs = _needs(subject.workload.at(at))
        if needs and not subject.workload.unread:
            yield from _faults(at, needs, [_offers(subject, role, needs) for role in roles])


def _faults(at: Path, needs: dict[str, float], nodes: list[dict[str, float]]) -> Iterator[Fault]:
    if any(all(node[name] >= size for name, size in needs.items()) for node in nodes):
        return
    most = {name: max(node[name] for node in nodes) for name in needs}
    name = next((name for name in needs if most[name] < needs[name]), "")
    if name:
        problem = (
            f"{needs[name]:g} {brief(name)} on one Ray node, and the most that one offers is {most[name]:g}"
        )
    else:
        name = next(iter(needs))
        together = " and ".join(f"{size:g} {each}" for each, size in needs.items())
        problem = f"{brief(together)} on one Ray node, and no group offers them together"
    message = f"the entrypoint needs {problem}, so it never starts. Lower that, or give one group's pods more"
    yield Fault(Outlook.UNLESS, (*at, _FIELDS.get(name, _CUSTOM)), message, ("entrypoint", name))


def _needs(spec: Object) -> dict[str, float]:
    """Nothing where the job is submitted by a command that is not KubeRay's."""
    submitter = get(spec, ("submitterPodTemplate", "spec", "containers", 0, "command"))
    if submitter or spec.get("submissionMode") == "InteractiveMode":
        return {}
    written: Object = {name: spec.get(field) for name, field in _FIELDS.items()}
    custom = list((_from_json(spec.get(_CUSTOM)) or {}).items())[:16]
    written |= {name: size for name, size in custom if not _DETECTED.match(name)}
    return {name: size for name, size in written.items() if type(size) in (int, float) and 0 < size < 1e15}


def _offers(subject: Subject, role: Role, needs: dict[str, float]) -> dict[str, float]:
    """What is not known may be any amount."""
    pod_set, workload = role.pod_set, subject.workload
    group, main = workload.at(pod_set.path[:-1]), as_map(get(pod_set.spec, ("containers", 0)))
    variables = [entry.get("name") for entry in maps_in(main.get("env"))]
    line = f"{main.get('command')}{main.get('args')}"
    notes = annotations_of(pod_set.template) | annotations_of(workload.at(workload.owner_of(pod_set).path))
    has_own_start = "ray start" in line or (_OWN_COMMAND in notes and "KUBERAY_GEN_RAY_START_CMD" not in line)
    if has_own_start or "RAY_OVERRIDE_RESOURCES" in variables:
        return dict.fromkeys(needs, _ANY)
    parameters, logical = as_map(group.get("rayStartParams")), as_map(group.get("resources"))
    # KubeRay rounds a limit up. Without one, Ray may count the node's cores.
    cores = amounts.read(get(main, ("resources", "limits"))).get("cpu")
    gpus = Gpus(role, subject.context).of(main)
    offers = _from_json(parameters["resources"]) if "resources" in parameters else {}
    found = {name: _ANY if offers is None else _number(offers.get(name, 0)) for name in needs}
    found["CPU"] = _number(parameters.get("num-cpus", -(-cores // ONE) if cores else None))
    found["GPU"] = _number(parameters.get("num-gpus", gpus))
    for name, size in logical.items():
        lower = str(name).lower()
        found["CPU" if lower == "cpu" else "GPU" if lower.endswith("gpu") else name] = _number(size)
    return found


def _number(value: Any) -> float:
    text = str(value)
    return float(text) if re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,15})?", text) else _ANY


def _from_json(value: Any) -> Object | None:
    """A start parameter is quoted once more, for the shell."""
    try:
        found = json.loads(as_text(value)[:512].replace("\\", "").strip().strip("\"'"))
    except ValueError:
        return None
    return found if type(found) is dict else None
