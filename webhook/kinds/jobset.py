"""JobSet: Jobs that start together, one after another, or in stages."""

from webhook.fields import Object, Path, as_text, brief, get, maps_in
from webhook.kinds.builtin import job_pods
from webhook.kinds.model import Context, Family, PodSet, Workload, entries


def job_set(root: Object, path: Path, context: Context) -> Workload:
    workload = Workload(root, path, immutable=True)
    spec = workload.at((*path, "spec"))
    in_order = get(spec, ("startupPolicy", "startupPolicyOrder")) == "InOrder"
    earlier: dict[str, PodSet] = {}
    for entry, at in entries(spec.get("replicatedJobs"), (*path, "spec", "replicatedJobs")):
        pod_set = job_pods(workload, as_text(entry.get("name")) or "job", (*at, "template"))
        pod_set.count *= workload.count(entry, at, "replicas", 1)
        pod_set.strays += ((*at, "resources"), (*at, "template", "resources"))
        pod_set.labels = {"jobset.sigs.k8s.io/replicatedjob-name": pod_set.name}
        pod_set.first_labels = {
            "batch.kubernetes.io/job-completion-index": "0",
            "jobset.sigs.k8s.io/job-index": "0",
        }
        _place_after(pod_set, maps_in(entry.get("dependsOn")), earlier)
        if in_order and workload.pod_sets:
            pod_set.late = f"starts once {brief(workload.pod_sets[-1].name)} is ready"
        earlier[pod_set.name] = pod_set
        workload.pod_sets.append(pod_set)
    schedulers = {as_text(pod_set.spec.get("schedulerName")) for pod_set in workload.pod_sets}
    workload.strict = not schedulers.isdisjoint(context.settings.schedulers)
    if not any(pod_set.stage for pod_set in workload.pod_sets):
        workload.family = Family.JOBSET
    return workload


def _place_after(pod_set: PodSet, dependencies: list[Object], earlier: dict[str, PodSet]) -> None:
    """JobSet lets a Job depend only on those listed before it, so one pass settles every stage."""
    waits = [
        (earlier[name], dependency.get("status") == "Complete")
        for dependency in dependencies
        if (name := as_text(dependency.get("name"))) in earlier
    ]
    pod_set.stage = max((other.stage + completes for other, completes in waits), default=0)
    for other, _ in waits:
        if other.stage == pod_set.stage:
            pod_set.late = f"starts once {brief(other.name)} is ready"
