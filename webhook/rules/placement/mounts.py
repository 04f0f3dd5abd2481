"""The claims that a pod names, and the nodes on which their volumes can be had."""

from collections.abc import Iterator
from typing import NamedTuple

from webhook.capacity.candidates import Candidates
from webhook.capacity.subject import Subject
from webhook.fields import Object, Path, as_text, get
from webhook.gang.containers import added_volumes
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import entries
from webhook.view.volumes import CLAIMS, VOLUMES, ZONE_LABELS, Claim, Volume


class Mount(NamedTuple):
    name: str
    path: Path
    # Each is None if it is not in view.
    claim: Claim | None
    volume: Volume | None


def mounts_of(subject: Subject, pod_set: PodSet) -> Iterator[Mount]:
    view, inner = subject.context.view, ("persistentVolumeClaim", "claimName")
    volumes = entries(pod_set.spec.get("volumes"), ("spec", "volumes"))
    added = added_volumes(pod_set) if volumes else ()
    named = [(name, path) for name, made, path in pod_set.operator.claims if not made]
    for volume, within in volumes:
        is_replaced = isinstance(volume.get("name"), str) and volume["name"] in added
        if (name := as_text(get(volume, inner))) and not is_replaced:
            named.append((name, pod_set.nearest_path(*within, *inner)))
    for name, path in named:
        if not subject.workload.is_placeholder(name):
            claim = view[CLAIMS].get((subject.context.namespace, name))
            bound = view[VOLUMES].by_key.get(("", claim.volume)) if claim else None
            yield Mount(name, path, claim, bound)


def reaching(volume: Volume | None, left: Candidates) -> Candidates:
    if volume is None:
        return left
    if volume.terms:
        left = left.matching(volume.terms)
    for key, values in volume.zones:
        # The scheduler passes a node with no zone label at all, and reads an old label as its successor.
        unlabelled = [{"key": each, "operator": "DoesNotExist"} for each in ZONE_LABELS]
        successor = key.replace("failure-domain.beta.", "topology.")
        absent = {"key": key, "operator": "DoesNotExist"}
        alternatives = [unlabelled, [_one_of(key, values)], [absent, _one_of(successor, values)]]
        left = left.matching([{"matchExpressions": each} for each in alternatives])
    return left


def _one_of(key: str, values: tuple[str, ...]) -> Object:
    return {"key": key, "operator": "In", "values": list(values)}
