"""AppWrapper. Its components are repaired where they stand, since that is what a queue charges for."""

import re
from typing import Any

from webhook.fields import Object, Path, as_int, as_text, brief, get, group_kind, maps_in, name_of
from webhook.kinds.annotated import read_annotations
from webhook.kinds.derived_name import LONGEST_NAME
from webhook.kinds.kind import Docs, Kind
from webhook.kinds.known import Known
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader
from webhook.kinds.workload import Workload
from webhook.pacing import count_work
from webhook.view.device_claims import CLAIM_TEMPLATES, COMPUTE_DOMAINS
from webhook.view.source import Source

# A longer one is taken to lead nowhere.
_LONGEST_PATH = 1024
_STEP = re.compile(r"\[(\d{1,6})\]|([^.\[\]]+)")


def _wrapper(reader: Reader) -> None:
    workload, at = reader.workload, (*reader.path, "spec")
    workload.lifecycle.has_own_gang = workload.has_role_minimums = True
    # It cannot be a component of anything.
    if reader.path:
        workload.unread.append("an AppWrapper within another object")
        return
    reader.read_managed_by(at)
    components = reader.entries((*at, "components"))
    manifests = [reader.at((*path, "template")) for _, path in components]
    workload.supplies = _supplied(manifests, reader.context.known)
    context = reader.context.expecting(workload.supplies)
    for (component, path), manifest in zip(components, manifests, strict=True):
        inner = reader.read_any(workload.root, (*path, "template"), context)
        declared = _declared_pod_sets(component, path)
        prefix = f"{name_of(manifest)[:LONGEST_NAME] or path[-1]}/"
        if inner:
            _take_in(workload, inner, (*path, "template"), prefix, declared)
        else:
            _take_declared(reader, prefix, declared)


def _supplied(manifests: list[Object], known: Known) -> tuple[Source[Any], ...]:
    kinds = dict.fromkeys(map(group_kind, manifests))
    found = [known.sources[kind] for kind in kinds if kind in known.sources]
    # A ComputeDomain makes a template for its channel.
    return (*found, CLAIM_TEMPLATES) if COMPUTE_DOMAINS in found else tuple(found)


def _declared_pod_sets(component: Object, path: Path) -> dict[Path, int]:
    found = {}
    for entry in maps_in(component.get("podSets")):
        text = as_text(entry.get("path"))
        written = _STEP.findall(text) if len(text) <= _LONGEST_PATH else []
        count_work(1 + len(written))
        steps = [int(index) if index else key for index, key in written]
        replicas = as_int(entry.get("replicas"))
        found[(*path, *steps)] = 1 if replicas is None else max(replicas, 0)
    return found


def _take_declared(reader: Reader, prefix: str, declared: dict[Path, int]) -> None:
    """Of a kind that muster does not know."""
    for number, (path, count) in enumerate(declared.items()):
        if get(reader.workload.root, (*path, "spec", "containers")):
            pod_set = PodSet(f"{prefix}{number}", path, reader.at(path), count)
            pod_set.membership.fewest = 1
            reader.workload.pod_sets.append(pod_set)
        else:
            reader.workload.unread.append(f"pod set {number} of {brief(prefix[:-1])}")


def _take_in(workload: Workload, inner: Workload, at: Path, prefix: str, declared: dict[Path, int]) -> None:
    read_annotations(inner, at)
    workload.components[at] = inner
    left = inner.minimum.value if inner.minimum else None
    for pod_set in inner.pod_sets:
        membership = pod_set.membership
        # A queue takes the wrapper's word, and that does not count hosts or pods that have no template.
        inferred = membership.hosts.replicas if membership.hosts else pod_set.count
        membership.charged = declared.get(pod_set.path, inferred if pod_set.editable and not declared else 0)
        membership.is_optional |= inner.kind.is_template or not inner.lifecycle.makes_pods_here
        if left is not None:
            membership.minimum = max(min(left, pod_set.prompt), 0)
            left -= membership.minimum
        if not inner.strict or membership.is_optional:
            membership.fewest, membership.may_follow = int(not membership.is_optional), True
    for pod_set in inner.pod_sets + inner.standalone:
        pod_set.name, pod_set.component = prefix + pod_set.name, at
    workload.strict |= inner.strict
    workload.supplies = tuple(dict.fromkeys(workload.supplies + inner.supplies))
    if inner.kind.prunes_pod_level:
        workload.kind = workload.kind._replace(prunes_pod_level=True)
    if inner.kind.has_placeholders:
        workload.kind = workload.kind._replace(has_placeholders=True)
    workload.take_parts_of(inner)


APP_WRAPPER = Kind(
    "workload.codeflare.dev",
    ("v1beta2",),
    "AppWrapper",
    "appwrappers",
    _wrapper,
    Docs("Its components'", "Its components'", "Each component's"),
    immutable=True,
    keeps_figures=True,
)
