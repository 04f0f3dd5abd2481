"""Kinds that a site declares in its settings, by the paths to their templates and counts."""

from collections.abc import Iterator
from typing import Any

from webhook.fields import Object, Path, as_list, as_map, as_text, get
from webhook.kinds.model import PodSet, Workload
from webhook.settings import DeclaredKind


def declared(root: Object, path: Path, kind: DeclaredKind) -> Workload:
    workload = Workload(root, path, strict=kind.gang)
    for declaration in kind.pod_sets:
        for at, chosen, name in _expand(get(root, path), declaration.template, path, (), ()):
            count = 1
            if declaration.replicas:
                choices = iter(chosen)
                *steps, last = declaration.replicas
                parent = (*path, *(next(choices) if step == "*" else step for step in steps))
                count = workload.count(workload.at(parent), parent, last, 1)
            workload.pod_sets.append(
                PodSet(name, at, workload.at(at), count, main=declaration.main_container)
            )
    if kind.min_available:
        parent = (*path, *kind.min_available[:-1])
        workload.minimum = workload.stated(workload.at(parent), parent, kind.min_available[-1])
    # Its schema is not known to us, and may allow a count like "auto".
    workload.malformed.clear()
    return workload


def _expand(
    value: Any, steps: tuple[str, ...], path: Path, chosen: Path, name: tuple[str, ...]
) -> Iterator[tuple[Path, Path, str]]:
    """Each template that `steps` leads to: its path, what each `*` stood for, and a name for it."""
    if not steps:
        if isinstance(value, dict):
            yield path, chosen, ".".join(part for part in name if part not in ("spec", "template")) or "pod"
    elif steps[0] != "*":
        yield from _expand(
            as_map(value).get(steps[0]), steps[1:], (*path, steps[0]), chosen, (*name, steps[0])
        )
    else:
        keys: Path = (*sorted(as_map(value)), *range(len(as_list(value))))
        for key in keys:
            label = as_text(as_map(value[key]).get("name")) if isinstance(key, int) else key
            yield from _expand(
                value[key], steps[1:], (*path, key), (*chosen, key), (*name, label or str(key))
            )
