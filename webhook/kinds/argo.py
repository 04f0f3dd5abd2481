"""Argo's workflows. Each template that runs a pod stands by itself, and may never run."""

import re
from collections.abc import Iterator
from functools import partial

from webhook.fields import Object, Path, as_map, as_text, brief, get, maps_in, quoted
from webhook.kinds.argo_flow import read_flow
from webhook.kinds.argo_patches import Patches, patched
from webhook.kinds.derived_name import DerivedName
from webhook.kinds.kind import DEADLINE, Docs, Kind
from webhook.kinds.layers import Parts, add_as_made, as_written, by_name, mismatches, only
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader, entries, whole_number
from webhook.kinds.workload import Flaw, PodDefaults
from webhook.pacing import ENTRY_BYTES, count_memory, count_work
from webhook.resources import amounts
from webhook.view.names import CONFIG_MAPS, SECRETS
from webhook.view.volumes import CLAIMS

# A template's own takes the place of the workflow's.
_PLACING = ("nodeSelector", "affinity", "tolerations")
_IDENTITY = ("serviceAccountName", "securityContext")
_INHERITED = (*_PLACING, "schedulerName", *_IDENTITY, "resourceClaims", "hostAliases")
# What `templateDefaults` may hold and leave the pods as they are.
_TIME_LIMITS = ("timeout", "pendingTimeout", DEADLINE)
_DURATION, _SECONDS = re.compile(r"(\d+(?:\.\d+)?)([hms])(?!s)"), {"h": 3600, "m": 60, "s": 1}
_HARMLESS = {*_TIME_LIMITS, "retryStrategy", "archiveLocation", "metrics"}


def _workflow(to_spec: Path, reader: Reader) -> None:
    workload, at = reader.workload, (*reader.path, *to_spec)
    spec, patches = reader.at(at), Patches()
    workload.pod_defaults = PodDefaults(as_text(get(spec, ("templateDefaults", "priorityClassName"))))
    workload.flow = partial(read_flow, workload, at)
    templates = reader.entries((*at, "templates"))
    if any("resource" in template for template, _ in templates):
        workload.supplies += (CLAIMS, SECRETS, CONFIG_MAPS)
    # Steps and DAGs hand their placement down, and so does a workflow that uses a WorkflowTemplate.
    is_open = workload.kind.is_laid_over or any(
        only(template, *_PLACING) for template, _ in templates if "steps" in template or "dag" in template
    )
    volumes = by_name(spec.get("volumes"))
    for template, path in templates:
        parts = _containers(template, path)
        if parts["containers"]:
            _add_pod(reader, path, parts, patches, volumes)
            workload.pod_sets[-1].operator.is_open = is_open


def _containers(template: Object, path: Path) -> Parts:
    found = [
        (template[key] | {"name": as_text(template[key].get("name")) or "main"}, (*path, key))
        for key in ("container", "script")
        if isinstance(template.get(key), dict)
    ]
    found += entries(get(template, ("containerSet", "containers")), (*path, "containerSet", "containers"))
    found += entries(template.get("sidecars"), (*path, "sidecars")) if found else []
    init = entries(template.get("initContainers"), (*path, "initContainers"))
    return {"containers": found, "initContainers": init}


def _add_pod(reader: Reader, path: Path, parts: Parts, patches: Patches, volumes: Object) -> None:
    workflow, template = reader.at(path[:-2]), reader.at(path)
    name = as_text(template.get("name")) or f"template {path[-1]}"
    origins: dict[Path, Path] = {("spec", "resources"): (*path, "podResources")}
    origins |= {("spec", key): (*(path if key in template else path[:-2]), key) for key in _INHERITED}
    written = as_written(name, path, {"resources": template.get("podResources")}, parts, origins)
    written.places.wrong_places = ((*path, "resources"),)
    # Outside a containerSet, Argo renames it to "main".
    written.operator.main = "main" if template.get("containerSet") else written.container_names[0]

    spec = only(workflow, *_INHERITED, "hostNetwork", "dnsPolicy") | only(template, *_INHERITED)
    spec |= written.spec
    spec["resources"] = template.get("podResources") or workflow.get("podResources")
    spec["priorityClassName"] = template.get("priorityClassName") or workflow.get("podPriorityClassName")
    spec = _with_volumes(spec, template, volumes)
    layers = [patches.read(as_text(each.get("podSpecPatch"))) for each in (workflow, template)]
    unread = "podSpecPatch" if None in layers else ""
    if not as_map(workflow.get("templateDefaults")).keys() <= _HARMLESS:
        unread = "templateDefaults"
    if unread:
        reader.workload.unread.append(f"{unread} of {brief(name)}")
    for patch in filter(None, layers):
        spec = patched(spec, patch, written.operator.main)
    metadata = {
        key: _merged(as_map(get(workflow, ("podMetadata", key))), as_map(get(template, ("metadata", key))))
        for key in ("labels", "annotations")
    }
    count_work(sum(map(len, metadata.values())) // 10)
    made = add_as_made(reader, written, {"metadata": metadata, "spec": only(spec, *spec)}, int(not unread))
    made.membership.is_optional, made.membership.deadline = (
        True,
        _time_limit(as_map(workflow.get("templateDefaults")) | template),
    )
    # The controller's `mainContainer` setting lies under each of them but the sidecars.
    made.operator.open_containers = frozenset(
        as_text(each.get("name")) for each, at in parts["containers"] if at[-2] != "sidecars"
    )
    if None in layers:
        written.operator.patched = tuple(each.name for each in written.containers)
    elif any(layers):
        changed = _resized(written, made)
        written.operator.patched = tuple(changed)
        reader.workload.flaws += _clashes(changed, (*(path if layers[1] else path[:-2]), "podSpecPatch"))


def _time_limit(template: Object) -> int:
    parts = _DURATION.findall(as_text(template.get("timeout"))[:64])
    timeout = int(sum(float(number) * _SECONDS[unit] for number, unit in parts))
    return min(filter(None, (whole_number(str(template.get(DEADLINE))), timeout)), default=0)


def _merged(shared: Object, own: Object) -> Object:
    if not (shared and own):
        return shared or own
    count_memory(len(shared) * ENTRY_BYTES)
    return shared | own


def _resized(written: PodSet, made: PodSet) -> dict[str, Object]:
    """The containers to which the patches give other resources, by name."""
    return {
        as_text(after.get("name")): after
        for key in ("containers", "initContainers")
        for before, after in zip(written.spec[key], maps_in(made.spec.get(key)), strict=True)
        if as_map(before.get("resources")) != after["resources"]
    }


def _clashes(containers: dict[str, Object], path: Path) -> Iterator[Flaw]:
    for name, container in containers.items():
        for resource, request, limit in mismatches(container):
            message = (
                f"leaves container {quoted(name)} with a {brief(resource)} request of "
                f"{amounts.spell(resource, request)} and a limit of {amounts.spell(resource, limit)}, "
                "which makes an invalid pod; make them equal"
            )
            yield Flaw(path, message, is_certain=False)


def _with_volumes(spec: Object, template: Object, of_workflow: Object) -> Object:
    """A pod gets only the volumes that it mounts."""
    shared = maps_in(get(template, ("containerSet", "volumeMounts")))
    count_memory(len(shared) * len(spec["containers"]) * ENTRY_BYTES)
    containers = [
        each | {"volumeMounts": maps_in(each.get("volumeMounts")) + shared} for each in spec["containers"]
    ]
    own, everyone = by_name(template.get("volumes")), containers + spec["initContainers"]
    mounted = by_name(*(each.get("volumeMounts") for each in everyone))
    found = (own.get(name) or of_workflow.get(name) for name in mounted)
    return spec | {"containers": containers, "volumes": list(filter(None, found))}


WORKFLOW = Kind(
    "argoproj.io",
    ("v1alpha1",),
    "Workflow",
    "workflows",
    partial(_workflow, ("spec",)),
    Docs("Each template by itself, with only warnings", main_container="`container` or `script`"),
    sized=False,
    may_never_run=True,
    has_placeholders=True,
    placeholder="{{",
    derived_names=lambda _: [DerivedName("the pods' workflow label")],
    keeps_metadata=True,
    time_limit=("spec", DEADLINE),
    priority_class=("spec", "podPriorityClassName"),
)
WORKFLOW_TEMPLATE = WORKFLOW._replace(
    kind="WorkflowTemplate",
    resource="workflowtemplates",
    is_template=True,
    is_laid_over=True,
    derived_names=None,
)
CRON_WORKFLOW = WORKFLOW._replace(
    kind="CronWorkflow",
    resource="cronworkflows",
    read=partial(_workflow, ("spec", "workflowSpec")),
    is_template=True,
    # The time in seconds.
    derived_names=lambda _: [DerivedName("each Workflow", "-" + "0" * 10)],
    time_limit=("spec", "workflowSpec", DEADLINE),
    priority_class=("spec", "workflowSpec", "podPriorityClassName"),
)
