"""The names and counts of replicated Jobs that JobSet refuses."""

from collections.abc import Iterator

from webhook.fields import Object, Path, as_int, as_map, as_text, get, looks_unfilled, quoted
from webhook.kinds.job_limits import without_completions
from webhook.kinds.reader import entries
from webhook.kinds.roles import (
    MAY_BE_A_PATCH,
    Listed,
    items_at,
    listed,
    names_of,
    no_pods,
    no_roles,
    shared_names,
    unknown_name,
)
from webhook.kinds.workload import Flaw, Workload

_JOB, _TARGETS = "replicated Job", "targetReplicatedJobs"


def of_job_set(workload: Workload) -> Iterator[Flaw]:
    at, jobs = (*workload.path, "spec"), listed(workload, "replicatedJobs")
    yield from no_roles(workload, "replicatedJobs", "replicated Jobs")
    yield from no_pods(workload, [job.get("replicas") for job, _ in jobs], (*at, "replicatedJobs"))
    yield from shared_names(jobs, _JOB)
    policies = [(*at, "successPolicy"), *(path for _, path in listed(workload, "failurePolicy", "rules"))]
    used = [item for policy in policies for item in items_at(workload, (*policy, _TARGETS))]
    coordinator = workload.at((*at, "coordinator"))
    used.append((coordinator.get("replicatedJob"), (*at, "coordinator", "replicatedJob")))
    yield from unknown_name(used, names_of(jobs), _JOB)
    yield from _dependencies(jobs, workload.lifecycle.in_order)
    for job, path in jobs:
        spec = as_map(get(job, ("template", "spec")))
        # JobSet makes a Job Indexed unless it says otherwise.
        if spec.get("completionMode") in (None, "Indexed") and job.get("replicas") != 0:
            for flaw in without_completions(spec, (*path, "template", "spec")):
                yield flaw._replace(
                    message=f"JobSet makes this Job Indexed, and {flaw.message}", is_certain=False
                )
        if coordinator and job.get("name") == coordinator.get("replicatedJob"):
            counts = {"jobIndex": job.get("replicas", 1), "podIndex": spec.get("completions")}
            yield from _out_of_range(coordinator, counts, (*at, "coordinator"))
            if spec.get("completions") is None and spec.get("parallelism") is None:
                message = "JobSet refuses a coordinator whose Job states no completions; write completions: 1"
                yield Flaw((*path, "template", "spec", "completions"), message, excuse=MAY_BE_A_PATCH)


def _dependencies(jobs: Listed, in_order: bool) -> Iterator[Flaw]:
    earlier: set[str] = set()
    for job, path in jobs:
        for dependency, at in entries(job.get("dependsOn"), (*path, "dependsOn")):
            name = as_text(dependency.get("name"))
            if in_order:
                yield Flaw(
                    at, "JobSet refuses dependsOn beside startupPolicyOrder: InOrder; keep one of them"
                )
                return
            if name not in earlier and not looks_unfilled(name):
                problem = f"no {_JOB} before this one is named {quoted(name)}"
                yield Flaw((*at, "name"), f"{problem}; name one that is listed earlier")
        if looks_unfilled(job.get("name")):
            return
        earlier.add(as_text(job.get("name")))


def _out_of_range(coordinator: Object, counts: Object, path: Path) -> Iterator[Flaw]:
    for key, count in counts.items():
        index = as_int(coordinator.get(key))
        if index and type(count) is int and 0 < count <= index:
            yield Flaw((*path, key), f"{index} is past the last of {count}; write {count - 1} or less")
