"""LeaderWorkerSet. Each replica is a gang of its own, so one group is what gets sized."""

from collections.abc import Iterator

from webhook.fields import annotations_of, as_int, as_map, get
from webhook.kinds.demands import OF_A_MADE_STATEFUL_SET
from webhook.kinds.derived_name import DerivedName, Form, last_index, revision_labels
from webhook.kinds.kind import Docs, Family, Kind
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader, names_in
from webhook.kinds.roles import MAY_BE_A_PATCH
from webhook.kinds.workload import Flaw, Workload

_EXCLUSIVE = "leaderworkerset.sigs.k8s.io/exclusive-topology"


def _leader_worker_set(reader: Reader) -> None:
    workload, path = reader.workload, reader.path
    spec, at = workload.at((*path, "spec")), (*path, "spec", "leaderWorkerTemplate")
    group = workload.at(at)
    groups = reader.count(spec, (*path, "spec"), "replicas", 1)
    workload.lifecycle.makes_pods_here = groups > 0
    size = reader.count(group, at, "size", 1)
    workers = PodSet("worker", (*at, "workerTemplate"), as_map(group.get("workerTemplate")), max(size - 1, 0))
    if template := as_map(group.get("leaderTemplate")):
        leader = PodSet("leader", (*at, "leaderTemplate"), template, min(size, 1))
    else:
        leader = PodSet("leader", workers.path, workers.template, min(size, 1), editable=False)
        workers.places.wrong_places = ((*at, "resources"),)
    if spec.get("startupPolicy") == "LeaderReady":
        workers.membership.late = "starts once the leader is ready"
    elif _EXCLUSIVE in annotations_of(workload.at(path)):
        workers.membership.late = "starts once the leader has a node"
    workers.operator.lookups = ("LWS_LEADER_ADDRESS", "google.com/tpu")
    for pod_set in (leader, workers):
        pod_set.membership.in_one_part = as_int(get(group, ("subGroupPolicy", "subGroupSize")))
        pod_set.membership.most = pod_set.count * groups
        pod_set.operator.added_volumes = names_in(group.get("volumeClaimTemplates"))
        pod_set.operator.demands = OF_A_MADE_STATEFUL_SET
        workload.pod_sets.append(pod_set)


def _names(workload: Workload) -> Iterator[DerivedName]:
    """The leaders are one StatefulSet, and each group's workers another, which is named for their leader."""
    yield DerivedName("the Service", form=Form.LETTER_FIRST)
    if not workload.lifecycle.makes_pods_here:
        return
    if sum(pod_set.count for pod_set in workload.pod_sets) <= 1:
        yield from revision_labels("")
        return
    yield from revision_labels("-0")
    last = last_index(get(workload.root, (*workload.path, "spec", "replicas")))
    yield revision_labels(f"-{last}")[0]._replace(excuse="its first groups can run")


def _sizes(workload: Workload) -> Iterator[Flaw]:
    at = (*workload.path, "spec", "leaderWorkerTemplate")
    size, policy = as_int(workload.at(at).get("size")), workload.at((*at, "subGroupPolicy"))
    part, path = as_int(policy.get("subGroupSize")), (*at, "subGroupPolicy", "subGroupSize")
    if size == 0:
        yield Flaw((*at, "size"), "a group has at least its leader; write 1 or more")
    if workload.at(at).get("size") is None and part and part > 1:
        message = f"a group that states no size is one pod, and makes no subgroups of {part}; write its size"
        yield Flaw(path, message, excuse=MAY_BE_A_PATCH)
    if size is None or size < 1 or part is None:
        return
    # The leader may be one more in the first subgroup, or in none.
    sizes = (size - 1,) if policy.get("subGroupPolicyType") == "LeaderExcluded" else (size, size - 1)
    if not 0 < part <= size or all(each % part for each in sizes):
        pods = " or ".join(str(each) for each in sizes if each) or "1"
        yield Flaw(
            path, f"a group of {size} makes no subgroups of {part}; write a number that divides {pods}"
        )


LEADER_WORKER_SET = Kind(
    "leaderworkerset.x-k8s.io",
    ("v1",),
    "LeaderWorkerSet",
    "leaderworkersets",
    _leader_worker_set,
    Docs("One group of `size`"),
    family=Family.LEADER_WORKER_SET,
    strict=True,
    derived_names=_names,
    role_flaws=_sizes,
    keeps_metadata=True,
)
