"""Roles and counts that an operator refuses or ignores."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import as_text, get
from webhook.kinds.workload import Workload
from webhook.pacing import count_work
from webhook.rules.spec.invalid_template import is_whole


def _has_roles(subject: Subject) -> bool:
    return bool(subject.workload.kind.role_flaws or subject.workload.components)


@check("invalid-roles", Gate.SPEC, awaits_others=True, when=_has_roles)
def invalid_roles(subject: Subject) -> Iterator[Fault]:
    """Denies roles and counts that every release of the operator refuses, or from which no pod is made. It
    warns of those that only some releases refuse, that are ignored, or that a patch may leave out, and of a
    job that is not suspended and has 0 replicas in every role. An object with a container that has no image
    is taken for a patch and passed over.

    | Kind | Denied | A warning |
    |---|---|---|
    | Job | An Indexed one with `parallelism` and no `completions` | |
    | Training Operator | An empty map of roles; a JAXJob's role other than `Worker` | An unknown role; a `Master` that is not one pod; several `Chief`s; a TFJob with both; an XGBoostJob with no `Master`; a PyTorchJob with 0 workers, or with `elasticPolicy` and no `Worker` |
    | MPIJob | In `v2beta1`, a `Launcher` that is not one pod, and 0 workers | An unknown role; no `Launcher` |
    | Ray | | Workers with no head; a RayJob with no cluster; with autoscaling, a group that states no cpu; two groups of one name; `replicas` above `maxReplicas` |
    | JobSet | No Jobs; two of one name; a policy, `coordinator` or `dependsOn` that names none; `dependsOn` beside `InOrder` | `parallelism` without `completions` in an Indexed Job; a coordinator's Job without `completions` |
    | LeaderWorkerSet | A `size` of 0; a `subGroupSize` that does not divide it | Subgroups with no `size` |
    | Volcano's Job | No tasks; two of one name; `dependsOn` or the `mpi` plugin names none; a circle of `dependsOn`; partitions that do not add up | A task with no `replicas` |
    | Experiment | A trial count of 0 | More parallel trials than `maxTrialCount`; a `primaryContainerName` that no container has |
    | PodCliqueSet | Two cliques of one name; `cliqueNames` that names none | |

    ```diff
     apiVersion: kubeflow.org/v1
     kind: PyTorchJob
     spec:
       pytorchReplicaSpecs:
    -    Workers:
    +    Worker:
           replicas: 2
           template:
             spec:
               containers: [{name: pytorch, image: example.com/train:1}]
    ```
    """  # noqa: E501
    for workload in (subject.workload, *subject.workload.components.values()):
        flaws = list(workload.kind.role_flaws(workload)) if workload.kind.role_flaws else []
        if flaws and _is_as_submitted(workload):
            for flaw in flaws:
                count_work(2)
                outlook = Outlook.NEVER if flaw.is_certain and not flaw.excuse else Outlook.UNLESS
                # Without the positions in lists, which an UPDATE may change.
                identity = (*(step for step in flaw.path if isinstance(step, str)), flaw.message)
                yield Fault(outlook, flaw.path, flaw.message, identity, excuse=flaw.excuse)


def _is_as_submitted(workload: Workload) -> bool:
    """It is no patch, nor of an API version that has other fields."""
    version = as_text(workload.at(workload.path).get("apiVersion")).rpartition("/")[2]
    # A role that is left out altogether, as Ray's head may be, is no sign of a patch.
    written = (each for each in workload.pod_sets if each.editable and get(workload.root, each.path[:-1]))
    return version in ("", *workload.kind.versions) and all(map(is_whole, written))
