"""LeaderWorkerSet. Each replica is a gang of its own, so one group is what gets sized."""

from webhook.fields import Object, Path, as_map
from webhook.kinds.model import Context, PodSet, Workload


def leader_worker_set(root: Object, path: Path, context: Context) -> Workload:
    workload = Workload(root, path, strict=True)
    spec, at = workload.at((*path, "spec")), (*path, "spec", "leaderWorkerTemplate")
    group = workload.at(at)
    workload.stated(spec, (*path, "spec"), "replicas")
    size = workload.count(group, at, "size", 1)
    workers = PodSet("worker", (*at, "workerTemplate"), as_map(group.get("workerTemplate")), max(size - 1, 0))
    if template := as_map(group.get("leaderTemplate")):
        leader = PodSet("leader", (*at, "leaderTemplate"), template, min(size, 1))
    else:
        leader = PodSet("leader", workers.path, workers.template, min(size, 1), editable=False)
        workers.strays = ((*at, "resources"),)
    if spec.get("startupPolicy") == "LeaderReady":
        workers.late = "starts once the leader is ready"
    workload.pod_sets += [leader, workers]
    return workload
