"""What Katib makes from an Experiment's name."""

from collections.abc import Iterator

from webhook.fields import as_text, get
from webhook.kinds.derived_name import DerivedName, Form
from webhook.kinds.kind import Naming
from webhook.kinds.workload import Workload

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
