"""The values of the variables that a site's rules read. Handing one to CEL costs as much as it is large."""

from typing import Any, NamedTuple

import msgspec

from webhook import annotations, records
from webhook.capacity.subject import Subject
from webhook.fields import Object, annotations_of, as_map, as_text, labels_of, maps_in, name_of
from webhook.house import terms
from webhook.house.sizes import FIGURES, GPUS, PODS, Guess, Sizes
from webhook.pacing import count_memory
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.view.namespaces import ALL_ANNOTATIONS, ANNOTATION, NAMESPACES

_CONTAINERS = ("containers", "initContainers")
# A file has none of these, and its rules must come out as the webhook's do.
_NOT_THE_AUTHORS = annotations.OUTPUTS | {annotations.LAST_APPLIED}
# The key in a total for each variable. An empty one stands for all of its resources.
_OF_THE_LEAST, _OF_THE_MOST = (
    {f"job.{end}.{field}": key for field, key in (FIGURES | {"resources": ""}).items()}
    for end in ("min", "max")
)
_USUAL_ROLES = 8
# What CEL's copy takes, for each byte of JSON.
_COPY_SIZE = 4


class Wanted(NamedTuple):
    """What any of the rules names: variables, each also without its last field; words; and quoted texts."""

    variables: frozenset[str]
    words: frozenset[str]
    quoted: tuple[str, ...]
    more_than_the_namespaces_name: bool


def stated(subject: Subject, sizes: Sizes, wanted: Wanted) -> Object:
    """Those that are no figures."""
    workload, names = subject.workload, wanted.variables
    root, inner = workload.root, workload.at(workload.path) if workload.path else {}
    values: Object = {"job.kind": as_text(root.get("kind"))}
    if "job.name" in names:
        values["job.name"] = name_of(root)
    if "job.labels" in names:
        values["job.labels"] = _as_text(labels_of(root) | labels_of(inner))
    if "job.annotations" in names:
        written = _as_text(annotations_of(root) | annotations_of(inner))
        values["job.annotations"] = {
            key: text for key, text in written.items() if key not in _NOT_THE_AUTHORS
        }
    if "job.queue" in names:
        values["job.queue"] = terms.queue_of(subject, sizes.peak.roles)
    if "job.timeLimit" in names:
        values["job.timeLimit"] = float(terms.time_limit_of(subject))
    if "job.incomplete" in names:
        values["job.incomplete"] = sizes.unread
    if "namespaceObject" in names:
        values["namespaceObject"] = _namespace(subject, wanted)
    if "object" in names:
        values["object"] = root | {
            "metadata": {"namespace": subject.context.namespace} | as_map(root.get("metadata"))
        }
    return values


def figures(sizes: Sizes, guess: Guess, wanted: Wanted) -> Object:
    values: Object = {}
    most = sizes.most(guess)
    _add_total(values, _OF_THE_MOST, most, wanted)
    if "job.min" in wanted.variables:
        _add_total(values, _OF_THE_LEAST, most if sizes.is_fixed else sizes.least(guess), wanted)
    if "job.roles" in wanted.variables:
        specs = [named_in(part.role.pod_set.spec, wanted.words) for part in sizes.parts]
        # Thousands of templates may inherit one long list.
        for spec in specs if len(specs) > _USUAL_ROLES else ():
            count_memory(len(msgspec.json.encode(spec)) * _COPY_SIZE)
        values["job.roles"] = sizes.roles(guess, specs)
    return values


def _add_total(values: Object, names: dict[str, str], total: Amounts, wanted: Wanted) -> None:
    for name, key in names.items():
        if name in wanted.variables and key:
            values[name] = total.get(key, 0) / ONE
        elif name in wanted.variables:
            values[name] = {
                key: size / ONE for key, size in total.items() if size and key not in (PODS, GPUS)
            }


def named_in(spec: Object, words: frozenset[str]) -> Object:
    if "spec" not in words:
        return {}
    found = _named(spec, words)
    for key in _CONTAINERS:
        if key in words:
            found[key] = [_named(each, words) for each in maps_in(spec.get(key))]
    return found


def _named(fields: Object, words: frozenset[str]) -> Object:
    return {key: fields[key] for key in words.intersection(fields) if fields[key] is not None}


def _as_text(written: dict[str, Any]) -> dict[str, str]:
    return {key: value if type(value) is str else records.encode(value) for key, value in written.items()}


def _namespace(subject: Subject, wanted: Wanted) -> Object:
    name = subject.context.namespace
    if not wanted.more_than_the_namespaces_name:
        return {"metadata": {"name": name}}
    kept = subject.context.view[NAMESPACES].get(name, {})
    labels = {key: value for key, value in kept.items() if not key.startswith(ANNOTATION)}
    metadata = {
        "name": name,
        "labels": labels | {"kubernetes.io/metadata.name": name},
        "annotations": records.decode(kept[ALL_ANNOTATIONS]) if ALL_ANNOTATIONS in kept else {},
    }
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}
