"""JobSet: Jobs that start together, one after another, or in stages."""

from webhook.fields import Object, annotations_of, as_list, as_text, brief, get, labels_of, maps_in, name_of
from webhook.kinds.builtin import pods_of_job, retries_pods
from webhook.kinds.context import Context
from webhook.kinds.job_limits import in_job_set, job_set_names
from webhook.kinds.jobset_roles import of_job_set
from webhook.kinds.kind import Docs, Family, Kind
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader, names_in
from webhook.kinds.workload import RETRIED, Workload

_EXCLUSIVE = "alpha.jobset.sigs.k8s.io/exclusive-topology"
# With this beside it, nodes were labelled beforehand and no pod waits for another.
_BY_SELECTOR = "alpha.jobset.sigs.k8s.io/node-selector"
_INDEXES = ("batch.kubernetes.io/job-completion-index", "jobset.sigs.k8s.io/job-index")
_RESTARTS_OF_ONE_JOB = ("RestartJob", "RestartJobAndIgnoreMaxRestarts")


def _job_set(reader: Reader) -> None:
    workload, path = reader.workload, reader.path
    spec, lifecycle = workload.at((*path, "spec")), workload.lifecycle
    reader.read_managed_by((*path, "spec"))
    lifecycle.in_order = get(spec, ("startupPolicy", "startupPolicyOrder")) == "InOrder"
    policies = maps_in(spec.get("volumeClaimPolicies"))
    claim_templates = tuple(name for policy in policies for name in names_in(policy.get("templates")))
    decisive = {as_text(name) for name in as_list(get(spec, ("successPolicy", "targetReplicatedJobs")))}
    host_names = _host_names(reader)
    earlier: dict[str, PodSet] = {}
    lifecycle.jobs, lifecycle.suspended = 0, spec.get("suspend") is True
    for entry, at in reader.entries((*path, "spec", "replicatedJobs")):
        pod_set = pods_of_job(reader, as_text(entry.get("name")) or "job", (*at, "template"))
        replicas = reader.count(entry, at, "replicas", 1)
        pod_set.membership.in_one_part, pod_set.count = pod_set.count, pod_set.count * replicas
        lifecycle.jobs += replicas
        pod_set.places.wrong_places += ((*at, "resources"), (*at, "template", "resources"))
        pod_set.operator.labels = {"jobset.sigs.k8s.io/replicatedjob-name": pod_set.name}
        pod_set.operator.first_labels = dict.fromkeys(_INDEXES, "0")
        pod_set.operator.added_volumes, pod_set.operator.lookups = claim_templates, host_names
        pod_set.operator.demands = in_job_set(pod_set.operator.demands)
        pod_set.membership.is_optional = bool(decisive) and pod_set.name not in decisive
        pod_set.membership.position = len(workload.pod_sets)
        _place_after(pod_set, maps_in(entry.get("dependsOn")), earlier)
        if lifecycle.in_order and workload.pod_sets:
            pod_set.membership.late = f"starts once {brief(workload.pod_sets[-1].name)} is ready"
        # A Job that has succeeded counts as ready.
        pod_set.membership.may_follow = bool(pod_set.membership.late)
        on_job = annotations_of(reader.at((*at, "template")))
        _read_placement(workload, pod_set, replicas, on_job)
        lifecycle.has_own_gang |= is_gang_per_job(on_job, reader.context)
        earlier[pod_set.name] = pod_set
        workload.pod_sets.append(pod_set)
    schedulers = reader.context.known.schedulers.values()
    keys = [each.job_set_minimum_key for each in schedulers if each.job_set_minimum_key]
    lifecycle.has_own_gang |= not annotations_of(workload.at(path)).keys().isdisjoint(keys)
    keys = [each.group_key for each in schedulers if each.group_key]
    lifecycle.has_own_gang |= _names_several_groups(workload.pod_sets, keys)
    lifecycle.stragglers = lifecycle.stragglers or _stragglers_among_jobs(workload, spec)
    statuses = maps_in(get(workload.root, (*path, "status", "replicatedJobsStatus")))
    lifecycle.has_finished_pods = any(status.get("succeeded") for status in statuses)
    names_gang_scheduler = any(reader.context.scheduler_of(each.spec) for each in workload.pod_sets)
    if names_gang_scheduler and not lifecycle.has_own_gang:
        workload.strict = reader.context.wired is not None
        workload.may_be_gang = not workload.strict


def _host_names(reader: Reader) -> tuple[str, ...] | None:
    """How the names of its pods end: with their index, and then the subdomain."""
    network = reader.at((*reader.path, "spec", "network"))
    subdomain = as_text(network.get("subdomain")) or name_of(reader.at(reader.path))
    return None if network.get("enableDNSHostnames") is False or not subdomain else (f"-0.{subdomain}",)


def is_gang_per_job(on_job: Object, context: Context) -> bool:
    """Whether these annotations of a Job's template make a gang of that Job alone."""
    schedulers = context.known.schedulers.values()
    return any(each.job_minimum_key in on_job for each in schedulers if each.job_minimum_key)


def _names_several_groups(pod_sets: list[PodSet], keys: list[str]) -> bool:
    metadata = [labels_of(pod_set.template) | annotations_of(pod_set.template) for pod_set in pod_sets]
    return any(len({as_text(each[key]) for each in metadata if key in each}) > 1 for key in keys)


def _stragglers_among_jobs(workload: Workload, spec: Object) -> str:
    rules = maps_in(get(spec, ("failurePolicy", "rules")))
    if any(rule.get("action") in _RESTARTS_OF_ONE_JOB for rule in rules):
        return "one Job may be restarted after the others have finished"
    # One Job's success does not stop another's retries, even where it has no `completions`.
    job_specs = [workload.at(pod_set.path[:-1]) for pod_set in workload.pod_sets]
    return RETRIED if workload.lifecycle.jobs > 1 and any(map(retries_pods, job_specs)) else ""


def _read_placement(workload: Workload, pod_set: PodSet, jobs: int, on_job: Object) -> None:
    """With exclusive topology, JobSet refuses a Job's other pods until its first has a node."""
    levels = (annotations_of(workload.at(workload.path)), on_job, annotations_of(pod_set.template))
    exclusive = [level for level in levels if _EXCLUSIVE in level]
    if not exclusive:
        return
    workload.lifecycle.exclusive_placement = True
    is_by_selector = any(_BY_SELECTOR in level for level in exclusive)
    if not pod_set.membership.late and pod_set.count > jobs and not is_by_selector:
        pod_set.membership.late = "makes each Job's other pods once its first has a node"
        pod_set.membership.leaders = jobs


def _place_after(pod_set: PodSet, dependencies: list[Object], earlier: dict[str, PodSet]) -> None:
    """JobSet lets a Job depend only on those listed before it, so one pass settles every stage."""
    waits = [
        (earlier[name], dependency.get("status") == "Complete")
        for dependency in dependencies
        if (name := as_text(dependency.get("name"))) in earlier
    ]
    stages = [other.membership.stage + completes for other, completes in waits]
    pod_set.membership.stage = max(stages, default=0)
    for other, completes in waits:
        pod_set.membership.after |= other.membership.after | completes << other.membership.position
        if other.membership.stage == pod_set.membership.stage:
            pod_set.membership.late = f"starts once {brief(other.name)} is ready"


JOB_SET = Kind(
    "jobset.x-k8s.io",
    ("v1alpha2",),
    "JobSet",
    "jobsets",
    _job_set,
    Docs("Each Job's, times its `replicas`"),
    family=Family.JOBSET,
    immutable=True,
    derived_names=job_set_names,
    role_flaws=of_job_set,
    keeps_metadata=True,
)
