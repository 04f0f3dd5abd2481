"""Grove's PodCliqueSet. Its replicas are independent, so one of them is what gets sized."""

from collections.abc import Iterator

from webhook.fields import Path, as_int, as_list, as_text, get
from webhook.kinds.derived_name import LONGEST_NAME, DerivedName
from webhook.kinds.kind import Docs, Kind
from webhook.kinds.layers import only
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader
from webhook.kinds.roles import items_at, listed, names_of, shared_names, unknown_name
from webhook.kinds.workload import Flaw, PodDefaults, Stated, Workload

# Of the names of the set, a scaling group and a clique together.
_LONGEST_NAMES = 45


def _clique_set(reader: Reader) -> None:
    workload, at = reader.workload, (*reader.path, "spec", "template")
    template = reader.at(at)
    workload.lifecycle.has_own_gang = workload.has_role_minimums = True
    sets = reader.count(reader.at(at[:-1]), at[:-1], "replicas", 0)
    workload.lifecycle.makes_pods_here = sets > 0
    workload.pod_defaults = PodDefaults(as_text(template.get("priorityClassName")))
    groups: dict[str, tuple[str, int, int, int]] = {}
    # With this, Grove gives the pods claims of its own making.
    is_shared = bool(template.get("resourceSharing"))
    for group, path in reader.entries((*at, "podCliqueScalingGroups")):
        counts = *_counts(reader, path, default_minimum=1), _most(group.get("scaleConfig"))
        prefix = f"{as_text(group.get('name'))[:LONGEST_NAME]}."
        groups |= {as_text(name): (prefix, *counts) for name in as_list(group.get("cliqueNames"))}
        is_shared |= bool(group.get("resourceSharing"))
    for clique, path in reader.entries((*at, "cliques")):
        name, pod_spec = as_text(clique.get("name")), (*path, "spec", "podSpec")
        replicas, minimum = _counts(reader, (*path, "spec"))
        prefix, copies, least_copies, most_copies = groups.get(name, ("", 1, 1, 1))
        pods = {"metadata": only(clique, "labels", "annotations"), "spec": reader.at(pod_spec)}
        pod_set = PodSet(prefix + name, pod_spec, pods, replicas * copies, origins={("spec",): pod_spec})
        pod_set.membership.minimum = minimum * least_copies
        most = max(replicas, _most(get(clique, ("spec", "autoScalingConfig"))))
        pod_set.membership.most = most * max(copies, most_copies) * max(sets, 1)
        pod_set.places.wrong_places = ((*path, "spec", "resources"), (*path, "resources"))
        pod_set.operator.is_open = is_shared or bool(clique.get("resourceSharing"))
        workload.pod_sets.append(pod_set)


def _counts(reader: Reader, path: Path, default_minimum: int | None = None) -> tuple[int, int]:
    """The replicas, of which 0 means 1, and how many of them must start together."""
    fields = reader.at(path)
    replicas = reader.count(fields, path, "replicas", 1) or 1
    if minimum := reader.stated(fields, path, "minAvailable"):
        reader.workload.written.bounds.append((minimum, Stated(replicas, (*path, "replicas"))))
        return replicas, max(minimum.value, 0)
    return replicas, default_minimum or replicas


def _most(scaling: object) -> int:
    return as_int(get(scaling, ("maxReplicas",))) or 0


def _names(workload: Workload) -> Iterator[DerivedName]:
    for pod_set in workload.pod_sets:
        suffix = pod_set.name.replace(".", "")
        yield DerivedName("the names that Grove adds up,", suffix, limit=_LONGEST_NAMES)


def _cliques(workload: Workload) -> Iterator[Flaw]:
    cliques, groups = (listed(workload, "template", key) for key in ("cliques", "podCliqueScalingGroups"))
    yield from shared_names(cliques, "clique")
    used = [item for _, path in groups for item in items_at(workload, (*path, "cliqueNames"))]
    yield from unknown_name(used, names_of(cliques), "clique")


POD_CLIQUE_SET = Kind(
    "grove.io",
    ("v1alpha1",),
    "PodCliqueSet",
    "podcliquesets",
    _clique_set,
    Docs("One replica: each clique's `replicas`, times its scaling group's", "`minAvailable`, likewise"),
    strict=True,
    keeps_figures=True,
    derived_names=_names,
    role_flaws=_cliques,
)
