"""Roles and counts, as the operators' own validation judges them."""

import pytest

from tests.support import builders as b
from tests.support.admitting import admit, outcomes

POD = b.sized(cpu=1)
WARN, DENY = ["warn invalid-roles"], ["deny invalid-roles"]


def roles(kind, version=None, **counts):
    return b.kubeflow(kind, {role: (count, POD) for role, count in counts.items()}, version=version)


def with_spec(obj, **spec):
    return obj | {"spec": obj["spec"] | spec}


def jobs(*names, **spec):
    return b.job_set(*(b.replicated(name, POD) for name in names), **spec)


def in_order(after, **spec):
    return b.job_set(b.replicated("a", POD), b.replicated("b", POD, after={after: "Ready"}), **spec)


def indexed(**spec):
    return b.job_set({"name": "a", "template": {"spec": b.job_spec(POD, **spec)}})


def subgroups(size, part, **policy):
    group = {"size": size, "workerTemplate": POD, "subGroupPolicy": {"subGroupSize": part, **policy}}
    return with_spec(b.leader_worker_set(size, POD), leaderWorkerTemplate=group)


def tasks(*each, **spec):
    return with_spec(b.volcano_job(*(b.task("a", 1, POD) | fields for fields in each)), **spec)


def after(name, *others):
    return {"name": name, "dependsOn": {"name": list(others)}}


def ray(*groups, head=POD, autoscaling=True):
    each = (b.ray_group(POD, 1, minReplicas=0, maxReplicas=2) | fields for fields in groups)
    return with_spec(b.ray_cluster(head, *each), enableInTreeAutoscaling=autoscaling)


def experiment(trial=None, primary="main", **spec):
    template = {"primaryContainerName": primary, "trialSpec": trial or b.job(POD)}
    return b.manifest("kubeflow.org/v1beta1", "Experiment", {"trialTemplate": template, **spec})


def cliques(*names, grouped):
    each = [{"name": name, "spec": {"replicas": 1, "podSpec": POD["spec"]}} for name in names]
    template = {"cliques": each, "podCliqueScalingGroups": [{"name": "g", "cliqueNames": [grouped]}]}
    return b.manifest("grove.io/v1alpha1", "PodCliqueSet", {"replicas": 1, "template": template})


def wrapped(obj):
    return b.manifest("workload.codeflare.dev/v1beta2", "AppWrapper", {"components": [{"template": obj}]})


TWO_LAUNCHERS = roles("MPIJob", Launcher=2, Worker=1)
PARTS = {"partitionPolicy": {"totalPartitions": 2, "partitionSize": 3}}
PATCH = {"spec": {"containers": [{"name": "main"}]}}
CASES = {
    "lower case": (roles("PyTorchJob", master=1), WARN),
    "lower case in a TFJob": (roles("TFJob", worker=2, ps=1), []),
    "no workers": (roles("PyTorchJob", Master=1, Worker=0), WARN),
    "only workers": (roles("PyTorchJob", Worker=2), []),
    "uncounted master": (roles("PyTorchJob", Master=None), WARN),
    "uncounted worker": (roles("PyTorchJob", Master=1, Worker=None), []),
    "elastic master": (with_spec(roles("PyTorchJob", Master=1), elasticPolicy={"maxRestarts": 1}), WARN),
    "chief and master": (roles("TFJob", Chief=1, Master=1), WARN),
    "two chiefs": (roles("TFJob", Chief=2), WARN),
    "no XGBoost master": (roles("XGBoostJob", Worker=2), WARN),
    "two Paddle masters": (roles("PaddleJob", Master=2, Worker=2), []),
    "JAX master": (roles("JAXJob", Master=1, Worker=2), DENY),
    "an older version": (roles("PyTorchJob", "v1alpha1", Workers=2), []),
    "two launchers": (TWO_LAUNCHERS, DENY),
    "two launchers in v1": (roles("MPIJob", "v1", Launcher=2, Worker=1), WARN),
    "no launcher": (roles("MPIJob", Worker=1), WARN),
    "only a launcher": (roles("MPIJob", Launcher=1), []),
    "0 MPI workers": (roles("MPIJob", Launcher=1, Worker=0), DENY),
    "0 MPI workers in v1": (roles("MPIJob", "v1", Launcher=1, Worker=0), []),
    "plural MPI workers": (roles("MPIJob", Launcher=1, Workers=2), WARN),
    "a patch": (b.kubeflow("MPIJob", {"Worker": (0, PATCH)}), []),
    "in a wrapper": (wrapped(TWO_LAUNCHERS), DENY),
    "in a trial": (experiment(TWO_LAUNCHERS), DENY),
    "unsized head": (ray({}, head=b.template()), WARN),
    "unsized, with no autoscaler": (ray({"template": b.template()}, autoscaling=False), []),
    "cpu in the group's resources": (ray({"template": b.template(), "resources": {"CPU": "2"}}), []),
    "only a cpu request": (ray({"template": b.template(b.container(requests={"cpu": "1"}))}), []),
    "groups of one name": (ray({}, {}), WARN),
    "above maxReplicas": (ray({"replicas": 3}), WARN),
    "below minReplicas": (ray({"replicas": 0, "minReplicas": 1}), []),
    "no Jobs": (jobs(), DENY),
    "Jobs of one name": (jobs("a", "a"), DENY),
    "unknown target": (jobs("a", successPolicy={"targetReplicatedJobs": ["b"]}), DENY),
    "unknown failure target": (jobs("a", failurePolicy={"rules": [{"targetReplicatedJobs": ["b"]}]}), DENY),
    "unfilled target": (jobs("a", successPolicy={"targetReplicatedJobs": ["${JOB}"]}), []),
    "unknown coordinator": (jobs("a", coordinator={"replicatedJob": "b"}), DENY),
    "coordinator past the end": (jobs("a", coordinator={"replicatedJob": "a", "jobIndex": 1}), DENY),
    "depends on none": (in_order("c"), DENY),
    "depends on the first": (in_order("a"), []),
    "two orders": (in_order("a", startupPolicy={"startupPolicyOrder": "InOrder"}), DENY),
    "Indexed by default": (indexed(parallelism=2), WARN),
    "Indexed, with both counts": (indexed(parallelism=2, completions=2), []),
    "Indexed, with neither": (indexed(), []),
    "Indexed Job": (b.job(POD, parallelism=2, completionMode="Indexed"), DENY),
    "Indexed CronJob": (b.cron_job(POD, parallelism=2, completionMode="Indexed"), DENY),
    "empty group": (b.leader_worker_set(0, POD), DENY),
    "uneven subgroups": (subgroups(8, 3), DENY),
    "subgroups beside a leader": (subgroups(7, 3), []),
    "subgroups with no leader": (subgroups(8, 4, subGroupPolicyType="LeaderExcluded"), DENY),
    "no tasks": (tasks(), DENY),
    "tasks of one name": (tasks({}, {}), DENY),
    "waits for no task": (tasks({}, after("b", "c"), minAvailable=1), DENY),
    "waits for a later task": (tasks(after("b", "a"), {}, minAvailable=1), []),
    "a circle": (tasks(after("a", "b"), after("b", "a")), DENY),
    "no MPI master": (tasks({}, plugins={"mpi": []}), DENY),
    "a named MPI master": (tasks({}, plugins={"mpi": ["--master=a", "--port=22"]}), []),
    "uncounted task": (tasks({}, {"name": "b", "replicas": None}), WARN),
    "uneven partitions": (tasks(PARTS | {"replicas": 5}), DENY),
    "even partitions": (tasks(PARTS | {"replicas": 6}), []),
    "no chief": (roles("TFJob", Chief=0, Worker=2), []),
    "no pods": (roles("TFJob", Worker=0), WARN),
    "no pods for now": (with_spec(roles("TFJob", Worker=0), runPolicy={"suspend": True}), []),
    "no pods in any task": (tasks({"replicas": 0}), WARN),
    "an empty spec": (roles("PyTorchJob") | {"spec": {}}, WARN),
    "no head": (ray() | {"spec": {"workerGroupSpecs": [b.ray_group(POD, 1)]}}, WARN),
    "no cluster": (b.manifest("ray.io/v1", "RayJob", {"entrypoint": "a"}), WARN),
    "a chosen cluster": (
        b.manifest("ray.io/v1", "RayJob", {"entrypoint": "a", "clusterSelector": {"a": "b"}}),
        [],
    ),
    "an uncounted coordinator": (with_spec(indexed(), coordinator={"replicatedJob": "a"}), WARN),
    "subgroups with no size": (subgroups(None, 2), WARN),
    "no trials": (experiment(maxTrialCount=0), DENY),
    "too many at once": (experiment(maxTrialCount=2, parallelTrialCount=3), WARN),
    "all at once": (experiment(maxTrialCount=3, parallelTrialCount=3), []),
    "unknown primary container": (experiment(primary="trainer"), WARN),
    "cliques of one name": (cliques("a", "a", grouped="a"), DENY),
    "unknown clique": (cliques("a", grouped="b"), DENY),
    "known clique": (cliques("a", grouped="a"), []),
}


@pytest.mark.parametrize("name", CASES)
def test_roles(name):
    obj, expected = CASES[name]
    assert outcomes(admit(obj)) == expected


def test_an_update_is_denied_only_for_a_new_fault():
    sound = roles("MPIJob", Launcher=1, Worker=1)
    stored = [b.with_metadata(each, resourceVersion="1") for each in (sound, TWO_LAUNCHERS)]
    sent = with_spec(stored[1], slotsPerWorker=2)
    assert [admit(sent, each).allowed for each in stored] == [False, True]
