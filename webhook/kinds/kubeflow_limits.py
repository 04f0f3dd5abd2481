"""What the Training Operator and the MPI Operator refuse of a name or a template."""

from collections.abc import Iterator
from functools import cache

from webhook.fields import get
from webhook.kinds.demands import Demands
from webhook.kinds.derived_name import DerivedName, Form, last_index
from webhook.kinds.workload import Workload

_OF_A_ROLE = Demands("a role", ("Never", "OnFailure", "ExitCode", "Always", ""), restart_is_beside=True)
OF_AN_MPI_V1_ROLE = _OF_A_ROLE._replace(volumes=("mpi-job-config", "mpi-job-kubectl"))
OF_AN_MPI_ROLE = _OF_A_ROLE._replace(
    by="the MPI Operator", restart_policies=("Never", "OnFailure", ""), volumes=("mpi-job-config", "ssh-auth")
)

_LABEL = DerivedName("the pods' job-name label")
_NO_STATUS = "its pods may run, though its status is never updated"


@cache
def of_a_role_with(container: str) -> Demands:
    return _OF_A_ROLE._replace(container=container)


def training_job_names(field: str, workload: Workload) -> Iterator[DerivedName]:
    """The operator makes a role's pods before their Services, so only pods that can find no peer are lost."""
    counts = {
        role.lower(): 1 if (replicas := get(spec, ("replicas",))) is None else replicas
        for role, spec in workload.at((*workload.path, "spec", field)).items()
    }
    counts = {role: count for role, count in counts.items() if type(count) is int and count > 0}
    if sum(counts.values()) > 1:
        yield DerivedName("the Service", f"-{min(counts, key=len)}-0", Form.SERVICE)
    for role, count in counts.items():
        yield DerivedName("the Service", f"-{role}-{last_index(count)}", excuse=_NO_STATUS)
    yield DerivedName("the name that the Training Operator is given", form=Form.LETTER_FIRST)


def mpi_job_names(workload: Workload) -> Iterator[DerivedName]:
    job = workload.at(workload.path)
    if job.get("apiVersion") == "kubeflow.org/v1":
        yield _LABEL
    else:
        # The operator holds a job with no workers to this too.
        last = last_index(get(job, ("spec", "mpiReplicaSpecs", "Worker", "replicas")))
        yield DerivedName("the hostname", f"-worker-{last}", Form.LETTER_FIRST)
