"""The groups that KubeRay or Ray's autoscaler refuse, and the counts that they ignore."""

from collections.abc import Iterator

from webhook.fields import Object, Path, as_int, as_map, get
from webhook.kinds.roles import MAY_BE_A_PATCH, listed, shared_names
from webhook.kinds.workload import Flaw, Workload
from webhook.resources import names


def of_cluster(within: tuple[str, ...], workload: Workload) -> Iterator[Flaw]:
    """`within` leads from the workload's spec to the cluster's."""
    at = (*workload.path, "spec", *within)
    if get(workload.root, (*at[:-1], "clusterSelector")):
        return
    groups = listed(workload, *within, "workerGroupSpecs")
    if groups and "headGroupSpec" not in workload.at(at):
        message = "KubeRay refuses a cluster with no head; add headGroupSpec"
        yield Flaw((*at, "headGroupSpec"), message, excuse=MAY_BE_A_PATCH)
        return
    if at[-1] == "rayClusterSpec" and not workload.at(at) and workload.at(at[:-1]).get("entrypoint"):
        message = "KubeRay refuses a job with no cluster; add rayClusterSpec, or a clusterSelector"
        yield Flaw(at, message, excuse=MAY_BE_A_PATCH)
    yield from shared_names(groups, "group", "groupName", "only KubeRay's optional webhook refuses it")
    for group, path in groups:
        yield from _cut_short(group, path)
    if workload.at(at).get("enableInTreeAutoscaling") is True:
        head = (*at, "headGroupSpec")
        for group, path in [(workload.at(head), head), *groups]:
            yield from _without_cpu(group, path)


def _cut_short(group: Object, path: Path) -> Iterator[Flaw]:
    replicas, low, high = (as_int(group.get(key)) for key in ("replicas", "minReplicas", "maxReplicas"))
    if replicas and high is not None and 0 <= (low or 0) <= high < replicas:
        message = f"{replicas} is above maxReplicas: {high}, so KubeRay makes only {high}; raise maxReplicas"
        yield Flaw((*path, "replicas"), f"{message}, or write {high}", is_certain=False)


def _without_cpu(group: Object, path: Path) -> Iterator[Flaw]:
    """The autoscaler reads the RayCluster and not its pods, so a LimitRange's default does not help."""
    within = ("template", "spec", "containers", 0, "resources")
    stated = [get(group, (*within, section, "cpu")) for section in names.SECTIONS]
    stated += [get(group, ("rayStartParams", "num-cpus"))]
    stated += map(as_map(group.get("resources")).get, ("CPU", "cpu"))
    if all(each is None for each in stated):
        problem = "Ray's autoscaler fails on a group that states no cpu, and then scales no group"
        cure = "give this container a cpu limit, or write num-cpus in rayStartParams"
        yield Flaw((*path, *within), f"{problem}; {cure}", is_certain=False)
