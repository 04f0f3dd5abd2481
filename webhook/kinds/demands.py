"""What an operator, and the API server after it, ask of a pod template."""

from typing import NamedTuple


class Demands(NamedTuple):
    # Who asks for one of the restart policies, as a message calls it.
    by: str = "a pod"
    # With "" if it may be left out. Empty if the operator may put its own in the place of the author's.
    restart_policies: tuple[str, ...] = ("Never", "OnFailure", "Always", "")
    # The restart policy that counts stands beside the template, and not in it.
    restart_is_beside: bool = False
    # The operator refuses the whole workload unless a container has this name.
    container: str = ""
    # Volumes that the operator may add.
    volumes: tuple[str, ...] = ()
    # It is validated as a template, so what a pod webhook would add comes too late.
    precedes_pod_webhooks: bool = False
    # If it is refused the workload cannot run, however few of these pods its gang counts.
    is_vital: bool = False


OF_A_POD = Demands()
OF_A_JOB = Demands("a Job", ("Never", "OnFailure"), precedes_pod_webhooks=True)
OF_A_JOB_WITH_FAILURE_POLICY = OF_A_JOB._replace(
    by="a Job with a podFailurePolicy", restart_policies=("Never",)
)
OF_AN_APPLICATION = Demands("a Deployment, StatefulSet or DaemonSet", ("Always", ""))
OF_A_MADE_STATEFUL_SET = OF_AN_APPLICATION._replace(by="the StatefulSet that is made from it")
