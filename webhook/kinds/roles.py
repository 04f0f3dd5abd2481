"""What several operators ask of a list of roles. Each kind's `role_flaws` is made of these."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from webhook.faults.suggestions import some_of
from webhook.fields import Object, Path, as_list, as_text, get, looks_unfilled, quoted
from webhook.kinds.reader import entries
from webhook.kinds.workload import Flaw, Workload

MAY_BE_A_PATCH = "it may be a patch"
Listed = list[tuple[Object, Path]]


def listed(workload: Workload, *within: str) -> Listed:
    """The maps in a list of its spec."""
    path = (*workload.path, "spec", *within)
    return entries(get(workload.root, path), path)


def names_of(roles: Listed) -> set[str]:
    return {as_text(role.get("name")) for role, _ in roles}


def no_roles(workload: Workload, field: str, what: str) -> Iterator[Flaw]:
    spec, path = workload.at((*workload.path, "spec")), (*workload.path, "spec", field)
    if get(workload.root, path[:-1]) is not None and not spec.get(field):
        excuse = "" if spec.get(field) in ({}, []) else MAY_BE_A_PATCH
        yield Flaw(path, f"there are no {what}, so no pod is ever made; add one", excuse=excuse)


def no_pods(workload: Workload, counts: list[Any], path: Path) -> Iterator[Flaw]:
    spec = workload.at((*workload.path, "spec"))
    is_suspended = spec.get("suspend") or get(spec, ("runPolicy", "suspend"))
    if counts and all(each == 0 for each in counts) and not (is_suspended or workload.is_stored):
        yield Flaw(path, "each of these has 0 replicas, so no pod is made; write 1 or more", is_certain=False)


def shared_names(roles: Listed, what: str, key: str = "name", excuse: str = "") -> Iterator[Flaw]:
    seen = set()
    for role, path in roles:
        name = as_text(role.get(key))
        if name and name in seen:
            message = f"another {what} is named {quoted(name)} too; rename one of them"
            yield Flaw((*path, key), message, excuse=excuse)
        seen.add(name)


def items_at(workload: Workload, path: Path) -> list[tuple[Any, Path]]:
    return [(item, (*path, index)) for index, item in enumerate(as_list(get(workload.root, path)))]


def unknown_name(used: Iterable[tuple[Any, Path]], names: Collection[str], what: str) -> Iterator[Flaw]:
    """The first of `used` that is none of `names`."""
    for name, path in used:
        if as_text(name) and name not in names and not looks_unfilled(name):
            if names and not any(map(looks_unfilled, names)):
                yield Flaw(path, f"no {what} is named {quoted(name)}; write one of {some_of(names)}")
            return
