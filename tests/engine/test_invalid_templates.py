"""Templates that an operator or the API server refuses, and those that only look so."""

import pytest

from tests.support import builders as b
from tests.support.admitting import admit

POD = b.template()
TWINS = b.template(initContainers=[b.container()])
ALWAYS = b.template(restartPolicy="Always")
LABELLED = {"labels": {"add-data": "true"}}
CLAIMS = [{"metadata": {"name": "data"}}]


def mounting(*names, **more):
    return b.template(b.container(volumeMounts=[{"name": n, "mountPath": f"/{n}"} for n in names]), **more)


def found(obj, **how):
    return [finding for finding in admit(obj, **how).findings if finding.rule == "invalid-template"]


def role(pod_template, kind="PyTorchJob", replicas=2, **more):
    obj = b.kubeflow(kind, {"Worker": (replicas, pod_template)})
    obj["spec"][b.ROLE_FIELDS[kind]]["Worker"] |= more
    return obj


def job_set(pod_template, **more):
    return b.job_set({"name": "a", "template": {"spec": {"template": pod_template, **more}}})


def ray(parameters, resources):
    return b.ray_cluster(POD, b.ray_group(POD, 0, rayStartParams=parameters, resources=resources))


CASES = {
    "no such container, at no replicas": (role(b.sized("x"), replicas=0), "deny"),
    "any container in an MPIJob": (role(b.sized("x"), "MPIJob"), None),
    "no image": (role(b.template({"name": "x"})), None),
    "a placeholder for a name": (b.experiment(role(b.sized("${trialParameters.c}"))), None),
    "a trial's container": (b.experiment(role(b.sized("main2")), primary="main2"), "deny"),
    "twins in a Pod": (b.pod(TWINS), "deny"),
    "twins in a runtime": (b.training_runtime(b.replicated("node", TWINS)), "deny"),
    "twins in a Deployment": (b.deployment(TWINS), None),
    "twins in a group that may stay empty": (b.ray_cluster(POD, b.ray_group(TWINS)), "warn"),
    "a mount": (role(mounting("data")), "warn"),
    "a mount of a volume": (role(mounting("data", volumes=[{"name": "data"}])), None),
    "a mount that a PodDefault may serve": (role(mounting("data", metadata=LABELLED)), "warn"),
    "a mount of Vault's": (role(mounting("vault-secrets")), None),
    "a Job is refused before pod webhooks": (job_set(mounting("vault-secrets", metadata=LABELLED)), "deny"),
    "a mount of KubeRay's": (b.ray_cluster(mounting("ray-logs")), None),
    "a mount of the MPI Operator's": (role(mounting("ssh-auth"), "MPIJob"), None),
    "a mount of a claim template": (
        b.job_set(b.replicated("a", mounting("data")), volumeClaimPolicies=[{"templates": CLAIMS}]),
        None,
    ),
    "a mount in a runtime": (b.training_runtime(b.replicated("node", mounting("data"))), None),
    "a mount in a CronJob": (b.cron_job(mounting("data")), "deny"),
    "a placeholder for a mount": (b.experiment(b.job(mounting("${trialParameters.v}"))), None),
    "Always in a Job": (b.job(ALWAYS), "deny"),
    "no policy in a Job, which may be a patch": (b.manifest("batch/v1", "Job", {"template": POD}), "warn"),
    "Always in a runtime": (b.training_runtime(b.replicated("node", ALWAYS)), "deny"),
    "no policy in a JobSet": (job_set(POD), None),
    "JobSet's default with a failure policy": (job_set(POD, podFailurePolicy={"rules": []}), "deny"),
    "Never in a LeaderWorkerSet": (b.leader_worker_set(2, b.template(restartPolicy="Never")), "deny"),
    "ExitCode on a role": (role(POD, restartPolicy="ExitCode"), None),
    "ExitCode on an MPI role": (role(POD, "MPIJob", restartPolicy="ExitCode"), "deny"),
    "a policy that the role's replaces": (role(b.template(restartPolicy="ExitCode")), None),
    "a submitter to another's cluster": (
        b.ray_job(POD, clusterSelector={"a": "b"}, submitterPodTemplate=POD),
        "deny",
    ),
    "a submitter that is not used": (
        b.ray_job(POD, submissionMode="HTTPMode", submitterPodTemplate=POD),
        None,
    ),
    "Always on a head that submits": (b.ray_job(ALWAYS, submissionMode="SidecarMode"), "deny"),
    "both resources, at no replicas": (ray({"num-gpus": "0"}, {"GPU": "1"}), "deny"),
    "an empty parameter": (ray({"num-gpus": ""}, {"GPU": "1"}), None),
    "empty resources": (ray({"num-gpus": "1"}, {}), None),
    "a container's resources": (ray({"num-gpus": "1"}, {"limits": {b.GPU: "1"}}), None),
}


@pytest.mark.parametrize(("obj", "severity"), CASES.values(), ids=CASES)
def test_template(obj, severity):
    assert [finding.severity for finding in found(obj)] == ([severity] if severity else [])


def test_a_deployment_with_a_device_is_warned():
    obj = b.deployment(b.sized(gpu=1, spec={"restartPolicy": "Never"}))
    assert [finding.severity for finding in found(obj)] == ["warn"]


def test_a_near_volume_is_offered():
    [finding] = found(role(mounting("dataset", volumes=[{"name": "datasets"}])))
    assert 'did you mean "datasets"' in finding.message


def test_an_update_is_denied_only_for_the_mount_that_it_adds():
    findings = found(b.cron_job(mounting("new", "data")), old=b.cron_job(mounting("data")))
    assert [finding.severity for finding in findings] == ["deny", "warn"]


@pytest.mark.parametrize("value", [None, 1, True, "x", [], [None, 1, {"name": []}], {"name": {}}])
def test_any_type_anywhere(value):
    container = b.container(volumeMounts=value)
    for obj in b.every_kind(b.template(container, volumes=value, initContainers=value, restartPolicy=value)):
        admit(b.with_metadata(obj, name=value, generateName=value))
    admit(ray(value, value))
