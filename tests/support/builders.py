"""Small valid manifests of each kind."""

GPU = "nvidia.com/gpu"


def container(name="main", requests=None, limits=None, **more):
    resources = {
        key: value for key, value in (("requests", requests), ("limits", limits)) if value is not None
    }
    return {
        "name": name,
        "image": "example.com/app:1",
        **({"resources": resources} if resources else {}),
        **more,
    }


def template(*containers, metadata=None, **spec):
    return {
        **({"metadata": metadata} if metadata else {}),
        "spec": {"containers": list(containers or [container()]), **spec},
    }


def sized(name="main", metadata=None, spec=None, **limits):
    """A template whose one container has these limits. `gpu` stands for nvidia.com/gpu."""
    limits = {GPU if key == "gpu" else key: str(value) for key, value in limits.items()}
    return template(container(name, limits=limits), metadata=metadata, **(spec or {}))


def manifest(api_version, kind, spec, name="test", annotations=None, labels=None):
    metadata = {"name": name} | {k: v for k, v in (("annotations", annotations), ("labels", labels)) if v}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def annotated(obj, **values):
    """`min_available="2"` becomes `muster.dev/min-available: "2"`."""
    added = {f"muster.dev/{key.replace('_', '-')}": value for key, value in values.items()}
    return with_metadata(obj, annotations=obj["metadata"].get("annotations", {}) | added)


def with_metadata(obj, **fields):
    return obj | {"metadata": obj["metadata"] | fields}


def owned_by(obj, api_version, kind, uid="0a0a", name="parent"):
    owner = {"apiVersion": api_version, "kind": kind, "name": name, "uid": uid, "controller": True}
    return with_metadata(obj, ownerReferences=[owner])


def pod(pod_template, name="test"):
    return with_metadata(
        manifest("v1", "Pod", pod_template["spec"], name), **pod_template.get("metadata", {})
    )


def job_spec(pod_template, **spec):
    return {"template": pod_template | {"spec": {"restartPolicy": "Never"} | pod_template["spec"]}, **spec}


def job(pod_template, name="test", **spec):
    return manifest("batch/v1", "Job", job_spec(pod_template, **spec), name)


def cron_job(pod_template, metadata=None, **spec):
    job_template = {"metadata": metadata or {}, "spec": job_spec(pod_template, **spec)}
    return manifest("batch/v1", "CronJob", {"schedule": "0 0 1 1 *", "jobTemplate": job_template})


def deployment(pod_template, kind="Deployment", name="test"):
    labels = {"app": name}
    spec = {"selector": {"matchLabels": labels}, "template": pod_template | {"metadata": {"labels": labels}}}
    return manifest("apps/v1", kind, spec, name)


def rollout(pod_template):
    return deployment(pod_template, "Rollout") | {"apiVersion": "argoproj.io/v1alpha1"}


def ray_group(pod_template, replicas=1, name="workers", **more):
    return {"groupName": name, "replicas": replicas, "template": pod_template, **more}


def ray_spec(head, *groups, **more):
    return {"headGroupSpec": {"template": head}, "workerGroupSpecs": list(groups), **more}


def ray_cluster(head, *groups, **more):
    return manifest("ray.io/v1", "RayCluster", ray_spec(head, *groups, **more))


def ray_job(head, *groups, **more):
    return manifest("ray.io/v1", "RayJob", {"rayClusterSpec": ray_spec(head, *groups), **more})


def tpu(topology, chips=4):
    selector = {"cloud.google.com/gke-tpu-topology": topology}
    return template(container(limits={"google.com/tpu": str(chips)}), nodeSelector=selector)


ROLE_FIELDS = {
    "TFJob": "tfReplicaSpecs",
    "PyTorchJob": "pytorchReplicaSpecs",
    "XGBoostJob": "xgbReplicaSpecs",
    "PaddleJob": "paddleReplicaSpecs",
    "JAXJob": "jaxReplicaSpecs",
    "MPIJob": "mpiReplicaSpecs",
}
MAIN_CONTAINERS = {
    "TFJob": "tensorflow",
    "PyTorchJob": "pytorch",
    "XGBoostJob": "xgboost",
    "PaddleJob": "paddle",
    "JAXJob": "jax",
}


def named_for(kind, pod_template):
    """The template with its container `main` named as the kind's operator needs."""
    containers, name = pod_template.get("spec", {}).get("containers"), MAIN_CONTAINERS.get(kind)
    if not name or not containers or name in [each.get("name") for each in containers]:
        return pod_template
    containers = [each | {"name": name} if each.get("name") == "main" else each for each in containers]
    return pod_template | {"spec": pod_template["spec"] | {"containers": containers}}


def kubeflow(kind, roles, policy=None, version=None, **spec):
    """`roles` maps each role to its replicas and template."""
    specs = {
        role: {"replicas": replicas, "template": named_for(kind, pod_template)}
        for role, (replicas, pod_template) in roles.items()
    }
    run_policy = {"runPolicy": {"schedulingPolicy": policy}} if policy else {}
    version = version or ("v2beta1" if kind == "MPIJob" else "v1")
    return manifest(f"kubeflow.org/{version}", kind, {ROLE_FIELDS[kind]: specs, **run_policy, **spec})


def replicated(name, pod_template, replicas=1, parallelism=1, after=None, metadata=None):
    # JobSet's default is Indexed, which would need `completions`.
    spec = job_spec(pod_template, parallelism=parallelism, completionMode="NonIndexed")
    job_template = {"metadata": metadata or {}, "spec": spec}
    waits = (
        {"dependsOn": [{"name": other, "status": status} for other, status in after.items()]} if after else {}
    )
    return {"name": name, "replicas": replicas, "template": job_template, **waits}


def job_set(*jobs, **spec):
    return manifest("jobset.x-k8s.io/v1alpha2", "JobSet", {"replicatedJobs": list(jobs), **spec})


def gang_of_jobs(*jobs, **spec):
    return annotated(job_set(*jobs, **spec), gang="true")


def leader_worker_set(size, worker, leader=None, **spec):
    group = {"size": size, "workerTemplate": worker, **({"leaderTemplate": leader} if leader else {})}
    return manifest("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", {"leaderWorkerTemplate": group, **spec})


def volcano_job(*tasks, **spec):
    return manifest("batch.volcano.sh/v1alpha1", "Job", {"tasks": list(tasks), **spec})


def task(name, replicas, pod_template, **more):
    return {"name": name, "replicas": replicas, "template": pod_template, **more}


def experiment(trial, primary="main", collector="StdOut", **trial_template):
    trial_template |= {"primaryContainerName": primary, "trialSpec": trial}
    spec = {"metricsCollectorSpec": {"collector": {"kind": collector}}, "trialTemplate": trial_template}
    return manifest("kubeflow.org/v1beta1", "Experiment", spec)


def train_job(runtime="torch", **trainer):
    return manifest(
        "trainer.kubeflow.org/v1alpha1", "TrainJob", {"runtimeRef": {"name": runtime}, "trainer": trainer}
    )


def training_runtime(*jobs, name="torch", **policy):
    spec = {"mlPolicy": policy, "template": {"spec": {"replicatedJobs": list(jobs)}}}
    return manifest("trainer.kubeflow.org/v1alpha1", "ClusterTrainingRuntime", spec, name)


TRAINER = {"labels": {"trainer.kubeflow.org/trainjob-ancestor-step": "trainer"}}


def quota(hard, name="quota", **spec):
    return manifest("v1", "ResourceQuota", {"hard": hard, **spec}, name)


def limit_range(**item):
    return manifest("v1", "LimitRange", {"limits": [{"type": "Container", **item}]})


def priority_class(name, value, **more):
    return {
        "apiVersion": "scheduling.k8s.io/v1",
        "kind": "PriorityClass",
        "metadata": {"name": name},
        "value": value,
        **more,
    }


def runtime_class(name, overhead, **more):
    identity = {"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "metadata": {"name": name}}
    return identity | {"handler": "runc", "overhead": {"podFixed": overhead}, **more}


def node(name, allocatable, labels=None, taints=()):
    return manifest("v1", "Node", {"taints": list(taints)}, name, labels=labels) | {
        "status": {"allocatable": allocatable}
    }


def namespace(name, **labels):
    return manifest("v1", "Namespace", {}, name, labels=labels)


def every_kind(pod_template):
    """One workload of each kind that has a template, made of `pod_template`."""
    cluster = ray_spec(pod_template, ray_group(pod_template, 2))
    pair = {"Launcher": (1, pod_template), "Worker": (2, pod_template)}
    return [
        pod(pod_template),
        job(pod_template, parallelism=2),
        cron_job(pod_template),
        *(deployment(pod_template, kind) for kind in ("Deployment", "StatefulSet", "DaemonSet")),
        manifest("ray.io/v1", "RayCluster", cluster),
        manifest("ray.io/v1", "RayJob", {"rayClusterSpec": cluster}),
        manifest("ray.io/v1", "RayService", {"rayClusterConfig": cluster}),
        manifest(
            "ray.io/v1", "RayCronJob", {"schedule": "0 0 1 1 *", "jobTemplate": {"rayClusterSpec": cluster}}
        ),
        kubeflow("MPIJob", pair),
        kubeflow("MPIJob", pair, version="v1"),
        *(kubeflow(kind, {"Worker": (2, pod_template)}) for kind in ROLE_FIELDS if kind != "MPIJob"),
        job_set(replicated("a", pod_template), replicated("b", pod_template, 2)),
        leader_worker_set(3, pod_template),
        volcano_job(task("a", 2, pod_template)),
        experiment(job(pod_template)),
    ]


def review(obj, old=None, uid="uid-1"):
    request = {"uid": uid, "operation": "UPDATE" if old else "CREATE", "namespace": "default", "object": obj}
    return {
        "apiVersion": "admission.k8s.io/v1",
        "kind": "AdmissionReview",
        "request": request | {"oldObject": old},
    }
