"""A TrainJob's changes to the templates of its runtime."""

from collections.abc import Iterator
from typing import Any

from webhook.editor import Editor
from webhook.fields import Object, Path, as_map, as_text, get, maps_in
from webhook.kinds.layers import by_name
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import entries
from webhook.resources import names

# The container that trains, and the replicated Job that has it.
NODE = "node"


def patched(stock: PodSet, spec: Object) -> Object:
    """The runtime's template with those of the job's changes that affect the checks."""
    editor = Editor(stock.template)
    # Lists are merged at the end, since each merge goes through all that came before it.
    volumes: list[Object] = []
    additions: dict[Path, list[Any]] = {}
    for changes in _changes_for(stock.name, spec):
        for path in (("metadata", "labels"), ("metadata", "annotations"), ("spec", "nodeSelector")):
            _lay_over(editor, path, get(changes, path))
        pod_spec = as_map(changes.get("spec"))
        for key in pod_spec.keys() & {"affinity", "tolerations", "serviceAccountName", "schedulingGates"}:
            editor.set(("spec", key), pod_spec[key])
        _lay_over(editor, ("spec", "securityContext"), pod_spec.get("securityContext"))
        volumes += maps_in(pod_spec.get("volumes"))
        for key in ("containers", "initContainers"):
            given = by_name(pod_spec.get(key))
            for container, at in entries(editor.get(("spec", key)), ("spec", key)):
                patch = given.get(as_text(container.get("name")), {})
                _lay_over(editor, (*at, "securityContext"), patch.get("securityContext"))
                for field in ("env", "volumeMounts"):
                    additions.setdefault((*at, field), []).append(patch.get(field))
    if volumes:
        editor.set(("spec", "volumes"), list(by_name(editor.get(("spec", "volumes")), volumes).values()))
    for at, lists in additions.items():
        _append(editor, at, lists)
    return editor.object


def job_set_metadata(runtime: Object, spec: Object) -> Object:
    editor = Editor({})
    within = ("trainingRuntimeSpec", "template", "metadata")
    patches = [get(each, within) for each in maps_in(spec.get("runtimePatches"))]
    for metadata in (get(runtime, ("template", "metadata")), spec, *patches):
        for key in ("labels", "annotations"):
            _lay_over(editor, ("metadata", key), get(metadata, (key,)))
    return editor.object


def with_command(template: Object, trainer: Object) -> Object:
    """With what `spec.trainer` has its container run."""
    editor = Editor(template)
    for at in _node_containers(template):
        for key in ("image", "command", "args"):
            if trainer.get(key):
                editor.set((*at, key), trainer[key])
        _append(editor, (*at, "env"), [trainer.get("env")])
    return editor.object


def with_merged_resources(template: Object, per_node: Object) -> Object:
    """From 2.3, Trainer lays the job's resources over the runtime's."""
    editor = Editor(template)
    for at in _node_containers(template):
        for section in names.SECTIONS:
            for name, value in as_map(per_node.get(section)).items():
                editor.set((*at, "resources", section, name), value)
    return editor.object


def with_replaced_resources(template: Object, per_node: Object) -> Object:
    """Before 2.3, it puts them in place of the runtime's."""
    editor = Editor(template)
    for at in _node_containers(template):
        editor.set((*at, "resources"), per_node)
    return editor.object


def _node_containers(template: Object) -> list[Path]:
    containers = entries(get(template, ("spec", "containers")), ("spec", "containers"))
    return [at for container, at in containers if container.get("name") == NODE]


def _append(editor: Editor, path: Path, lists: list[Any]) -> None:
    """An entry takes the place of one with its name in an earlier list."""
    if not any(map(maps_in, lists)):
        return
    kept: list[list[Object]] = []
    later: set[str] = set()
    for each in map(maps_in, reversed([editor.get(path), *lists])):
        kept.append([entry for entry in each if as_text(entry.get("name")) not in later])
        later.update(as_text(entry.get("name")) for entry in each)
    editor.set(path, [entry for each in reversed(kept) for entry in each])


def _lay_over(editor: Editor, path: Path, values: Any) -> None:
    for key, value in as_map(values).items():
        if isinstance(value, dict) and isinstance(editor.get((*path, key)), dict):
            _lay_over(editor, (*path, key), value)
        else:
            editor.set((*path, key), value)


def _changes_for(job_name: str, spec: Object) -> Iterator[Object]:
    """Parts of a pod template, as Trainer 2.0, 2.1 and later releases each take them."""

    def is_target(override: Object) -> bool:
        return any(target.get("name") == job_name for target in maps_in(override.get("targetJobs")))

    for override in filter(is_target, maps_in(spec.get("podSpecOverrides"))):
        yield {"spec": override}
    yield from filter(is_target, maps_in(spec.get("podTemplateOverrides")))
    for patch in job_patches(job_name, spec):
        yield as_map(get(patch, ("spec", "template")))


def job_patches(job_name: str, spec: Object) -> Iterator[Object]:
    for patch in maps_in(spec.get("runtimePatches")):
        for job in maps_in(get(patch, ("trainingRuntimeSpec", "template", "spec", "replicatedJobs"))):
            if job.get("name") == job_name:
                yield as_map(job.get("template"))
