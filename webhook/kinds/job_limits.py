"""What Kubernetes and JobSet refuse of the names and templates of Jobs."""

from collections.abc import Iterator

from webhook.fields import Object, Path, as_int, as_map, as_text, get, maps_in
from webhook.kinds.demands import OF_A_JOB, Demands
from webhook.kinds.derived_name import RANDOM, DerivedName, Form, last_index
from webhook.kinds.workload import Flaw, Workload

# JobSet fills in OnFailure.
_OF_A_REPLICATED_JOB = OF_A_JOB._replace(restart_policies=(*OF_A_JOB.restart_policies, ""))
# A CronJob's Job is named for the minutes since 1970.
_MINUTES = "-29000000"


def in_job_set(demands: Demands | None) -> Demands | None:
    return _OF_A_REPLICATED_JOB if demands is OF_A_JOB else demands


def job_names(workload: Workload) -> Iterator[DerivedName]:
    spec = workload.at((*workload.path, "spec"))
    if spec.get("manualSelector") is not True:
        yield DerivedName("the pods' job-name label")
    if spec.get("completionMode") == "Indexed":
        yield DerivedName("the hostname", f"-{last_index(spec.get('completions'))}", Form.NO_DOTS)


def cron_job_names(workload: Workload) -> Iterator[DerivedName]:
    yield DerivedName("a CronJob's name", limit=52)
    yield from (name.after(_MINUTES) for name in job_names(workload))


def job_set_names(workload: Workload) -> Iterator[DerivedName]:
    for entry in maps_in(get(workload.root, (*workload.path, "spec", "replicatedJobs"))):
        spec = as_map(get(entry, ("template", "spec")))
        job = f"-{as_text(entry.get('name'))}-{last_index(entry.get('replicas'))}"
        yield DerivedName("the Job", job, Form.LETTER_FIRST)
        if spec.get("completionMode") in (None, "Indexed") and spec.get("completions") is not None:
            yield DerivedName("the pod", f"{job}-{last_index(spec['completions'])}-{RANDOM}")


def train_job_names(workload: Workload) -> Iterator[DerivedName]:
    """Its JobSet has its name, and `completions` on every Job."""
    yield DerivedName("the name that Trainer is given", form=Form.LETTER_FIRST)
    # Only the pod sets of a runtime that is in view have JobSet's labels.
    is_guess = not all(pod_set.operator.labels for pod_set in workload.pod_sets)
    for pod_set in workload.pod_sets:
        job = f"-{pod_set.name.removesuffix('[0]')}-0"
        if not is_guess:
            yield DerivedName("the Job", job, is_from_view=True)
        # The view does not keep a runtime's `completionMode`.
        excuse = "its runtime may name its Jobs otherwise" if is_guess else "its Jobs may not be Indexed"
        yield DerivedName("the pod", f"{job}-{last_index(pod_set.count)}-{RANDOM}", excuse=excuse)


def job_flaws(workload: Workload) -> list[Flaw]:
    spec = workload.at(path := (*workload.path, "spec"))
    return without_completions(spec, path) if spec.get("completionMode") == "Indexed" else []


def without_completions(spec: Object, path: Path) -> list[Flaw]:
    """Of an Indexed Job. The API server fills in `completions` only where `parallelism` is absent too."""
    pods = as_int(spec.get("parallelism")) or 0
    if pods < 1 or spec.get("completions") is not None:
        return []
    message = f"the API server refuses an Indexed Job without completions; write completions: {pods}"
    return [Flaw((*path, "completions"), message)]
