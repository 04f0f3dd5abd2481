"""Kinds that a site declares in its settings, by the paths to their templates and counts."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from webhook.config import DeclaredKind
from webhook.fields import Object, Path, as_list, as_map, as_text, dotted, get
from webhook.kinds.kind import Kind
from webhook.kinds.pod_set import OperatorsPart, PodSet, of_bare_spec
from webhook.kinds.reader import Reader
from webhook.resources.names import SECTIONS


def kind_of(declared: DeclaredKind) -> Kind:
    read, versions = partial(_read, declared), (declared.version,)
    return Kind(declared.group, versions, declared.kind, declared.resource, read, strict=declared.gang)


def _read(kind: DeclaredKind, reader: Reader) -> None:
    workload, path = reader.workload, reader.path
    # For each item that a `*` stands for, where its template is missing. Any declaration may find one.
    missing: dict[Path, Path | None] = {}
    for declaration in kind.pod_sets:
        for at, chosen, name in _expand(get(workload.root, path), declaration.template, path, (), ()):
            item = at[: len(path) + _last_star(declaration.template)] if chosen else at
            if pod_set := _pod_set(workload.at(at), name, at):
                replicas = _count(reader, declaration.replicas, chosen)
                pod_set.count = replicas * _count(reader, declaration.size, chosen)
                pod_set.operator.main, missing[item] = declaration.main_container, None
                workload.pod_sets.append(pod_set)
                if pod_set.operator.is_open:
                    workload.unread.append(f"what the operator adds to {dotted(at)}")
                    workload.unread_bases[id(pod_set.template)] = workload.unread[-1]
            elif not declaration.is_optional:
                missing.setdefault(item, at)
    workload.unfound = list(filter(None, missing.values()))
    workload.unread += map(dotted, workload.unfound)
    if not workload.pod_sets:
        workload.kind = workload.kind._replace(sized=False)
    if kind.min_available:
        parent = (*path, *kind.min_available[:-1])
        workload.minimum = reader.stated(workload.at(parent), parent, kind.min_available[-1])
    # Its schema is not known to us, and may allow a count like "auto".
    workload.written.malformed.clear()


def _pod_set(found: Object, name: str, path: Path) -> PodSet | None:
    if "containers" in found and "spec" not in found:
        return of_bare_spec(name, path, found, 1)
    if "spec" not in found and not as_map(found.get("resources")).keys().isdisjoint(SECTIONS):
        return _of_resources(name, path, found)
    # What has a spec with other parts in it is no pod template, but a step on the way to one.
    spec = found.get("spec")
    is_template = isinstance(spec, dict) and ("containers" in spec or "template" not in spec)
    return PodSet(name, path, found, 1) if is_template else None


def _of_resources(name: str, path: Path, found: Object) -> PodSet:
    """The author gives one container's resources, and the operator makes the rest of the pod."""
    container = {"name": as_text(found.get("name")) or "main", "resources": found["resources"]}
    origins: dict[Path, Path] = {("spec", "containers", 0, "resources"): (*path, "resources")}
    template = {"spec": {"containers": [container]}}
    return PodSet(name, path, template, 1, origins=origins, operator=OperatorsPart(is_open=True))


def _count(reader: Reader, steps: tuple[str, ...] | None, chosen: Path) -> int:
    if not steps:
        return 1
    choices = iter(chosen)
    parent = (*reader.path, *(next(choices) if step == "*" else step for step in steps[:-1]))
    return reader.count(reader.at(parent), parent, steps[-1], 1)


def _last_star(steps: tuple[str, ...]) -> int:
    return len(steps) - steps[::-1].index("*")


def _expand(
    value: Any, steps: tuple[str, ...], path: Path, chosen: Path, name: tuple[str, ...]
) -> Iterator[tuple[Path, Path, str]]:
    """Each place that `steps` leads to: its path, what each `*` stood for, and a name for it."""
    if not steps or (steps[0] == "*" and not isinstance(value, dict | list)):
        parts = [part for part in name if part not in ("spec", "template")]
        yield (*path, *steps), chosen, ".".join(parts) or "pod"
    elif (step := steps[0]) != "*":
        yield from _expand(as_map(value).get(step), steps[1:], (*path, step), chosen, (*name, step))
    else:
        keys: Path = (*sorted(as_map(value)), *range(len(as_list(value))))
        for key in keys:
            item = value[key]
            label = as_text(as_map(item).get("name")) if isinstance(key, int) else key
            yield from _expand(item, steps[1:], (*path, key), (*chosen, key), (*name, label or str(key)))
