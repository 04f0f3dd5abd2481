"""What Katib makes from an Experiment's name, and what it refuses of its counts."""

from collections.abc import Callable, Iterable, Iterator

from webhook.fields import Path, as_int, as_text, get
from webhook.kinds.derived_name import DerivedName, Form
from webhook.kinds.kind import Naming
from webhook.kinds.roles import unknown_name
from webhook.kinds.workload import Flaw, Workload

# These leave it to Katib to name a trial, which adds eight random characters. Others may name their own.
_ALGORITHMS = (
    *("random", "grid", "tpe", "multivariate-tpe", "bayesianoptimization"),
    *("cmaes", "sobol", "hyperband", "enas", "darts"),
)
_TRIAL = "-xxxxxxxx"


def experiment_names(of_trial: Naming | None, workload: Workload) -> Iterator[DerivedName]:
    """A trial's job is given the trial's name, whatever its template says."""
    algorithm = as_text(get(workload.root, ("spec", "algorithm", "algorithmName")))
    yield DerivedName("the name that Katib is given", limit=40, excuse="Katib before 0.18 may take it")
    yield DerivedName("the algorithm's Service", f"-{algorithm}" if algorithm else "", Form.LETTER_FIRST)
    if of_trial and algorithm in _ALGORITHMS:
        yield from (name.after(_TRIAL) for name in of_trial(workload))


def experiment_flaws(
    path: Path, of_trial: Callable[[Workload], Iterable[Flaw]] | None, workload: Workload
) -> Iterator[Flaw]:
    """`path` is the Experiment's, and the workload is its trial."""
    at = (*path, "spec")
    spec = workload.at(at)
    for key in ("maxTrialCount", "parallelTrialCount"):
        if (count := as_int(spec.get(key))) is not None and count < 1:
            yield Flaw((*at, key), f"Katib refuses {count}; write 1 or more")
    most = as_int(spec.get("maxTrialCount")) or 0
    if 0 < most < (count := as_int(spec.get("parallelTrialCount")) or 0):
        message = f"Katib refuses {count} beside maxTrialCount: {most}; write {most} or less"
        yield Flaw((*at, "parallelTrialCount"), message, excuse="early releases of Katib may take it")
    # An operator or a runtime may add containers to templates that are not written out.
    if workload.kind.keeps_metadata and all(each.editable for each in workload.pod_sets):
        primary = (*at, "trialTemplate", "primaryContainerName")
        used = [(get(workload.root, primary), primary)]
        for flaw in unknown_name(used, workload.container_names, "container of the trial"):
            yield flaw._replace(is_certain=False)
    if of_trial:
        yield from of_trial(workload)
