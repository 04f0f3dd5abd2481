"""Objects as an API server sends them, each with a GPU on the pod. `n` varies names and sizes."""

import json
from collections.abc import Iterator

from webhook.fields import Object

GPU = "nvidia.com/gpu"

_FAN_OUT = 10
_FLAVORS = ("t4", "a100", "h100")
_QUEUE_QUOTAS = {"cpu": "64", "memory": "1Ti", GPU: "8"}


def container(name: str, n: int, variables: int) -> Object:
    return {
        "name": name,
        "image": f"example.com/research/{name}:1.{n}",
        "command": ["python", "-m", "train", f"--seed={n}", "--output=/data/checkpoints"],
        "env": [{"name": f"SETTING_{i}", "value": f"value-{n}-{i}"} for i in range(variables)],
        "ports": [{"containerPort": 8080, "name": "metrics", "protocol": "TCP"}],
        "resources": {
            "requests": {"cpu": f"{500 + 10 * (n % 200)}m", "memory": f"{1024 + 16 * (n % 200)}Mi"},
            "limits": {"memory": "8Gi"},
        },
        "volumeMounts": [{"name": "data", "mountPath": "/data"}, {"name": "shm", "mountPath": "/dev/shm"}],
        "imagePullPolicy": "IfNotPresent",
        "terminationMessagePath": "/dev/termination-log",
        "terminationMessagePolicy": "File",
    }


def pod_spec(n: int, variables: int, gpus: int, containers: int = 2) -> Object:
    names = ["main", *(f"helper-{i}" for i in range(1, containers))]
    return {
        "containers": [container(name, n, variables) for name in names],
        **({"resources": {"limits": {GPU: str(gpus)}}} if gpus else {}),
        "nodeSelector": {"kubernetes.io/os": "linux"},
        "tolerations": [{"key": "node.kubernetes.io/not-ready", "operator": "Exists", "effect": "NoExecute"}],
        "volumes": [{"name": "data", "emptyDir": {}}, {"name": "shm", "emptyDir": {"medium": "Memory"}}],
        "restartPolicy": "Never",
        "dnsPolicy": "ClusterFirst",
        "schedulerName": "default-scheduler",
    }


def _object(api_version: str, kind: str, n: int, spec: Object) -> Object:
    metadata = {"name": f"run-{n}", "namespace": "default", "labels": {"app": "train", "run": str(n)}}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def pod(n: int, containers: int = 2) -> Object:
    return _object("v1", "Pod", n, pod_spec(n, 15, 1 + n % 2, containers))


def job(n: int) -> Object:
    return _object("batch/v1", "Job", n, {"parallelism": 2, "template": {"spec": pod_spec(n, 15, 1)}})


def ray_cluster(n: int, groups: int = 2) -> Object:
    """Only the first group has its GPU misplaced."""
    workers = [
        {
            "groupName": f"group-{i}",
            "replicas": 1 + (n + i) % 4,
            "minReplicas": 0,
            "maxReplicas": 8,
            "numOfHosts": 1,
            "rayStartParams": {},
            "template": {"spec": pod_spec(n + i + 1, 20, 0 if i else 1)},
        }
        for i in range(groups)
    ]
    head = {"rayStartParams": {"dashboard-host": "0.0.0.0"}, "template": {"spec": pod_spec(n, 20, 0)}}
    return _object("ray.io/v1", "RayCluster", n, {"headGroupSpec": head, "workerGroupSpecs": workers})


def node(n: int) -> Object:
    """As a cloud's: 25 labels, a list of images, and memory that differs a little from node to node."""
    labels = {f"example.com/label-{i}": f"value-{n % (i + 1)}" for i in range(23)}
    labels |= {"kubernetes.io/hostname": f"node-{n}", "kubernetes.io/os": "linux"}
    sizes = {"cpu": "64", "memory": f"{2**28 + 4 * n}Ki", "ephemeral-storage": "900Gi", "pods": "110"}
    images = [{"names": [f"example.com/image-{i}@sha256:{i:064x}"], "sizeBytes": 10**9} for i in range(40)]
    status = {"allocatable": sizes | {GPU: str(8 * (n % 2))}, "images": images}
    return {"metadata": {"name": f"node-{n}", "labels": labels}, "status": status}


def quota(name: str) -> Object:
    hard = {"requests.cpu": "100k", "requests.memory": "1Pi", f"requests.{GPU}": "100k", "pods": "100k"}
    return {"metadata": {"name": name}, "spec": {"hard": hard}}


def volume(n: int) -> Object:
    """As a cloud's disk, in one of three zones."""
    zone = {"key": "example.com/label-2", "operator": "In", "values": [f"value-{n % 3}"]}
    spec = {
        "accessModes": ["ReadWriteOnce"],
        "capacity": {"storage": "100Gi"},
        "csi": {"driver": "disks.example.com", "volumeHandle": f"disk-{n:032x}"},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [zone]}]}},
    }
    return {"metadata": {"name": f"pvc-{n:036x}"}, "spec": spec}


def claim(n: int) -> Object:
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "100Gi"}}}
    return {"metadata": {"name": f"checkpoints-of-run-{n}"}, "spec": spec | {"volumeName": f"pvc-{n:036x}"}}


def referring_ray_cluster() -> Object:
    """With nothing to repair, in a namespace that has the claim and the account that its head names."""
    obj = ray_cluster(1)
    obj["metadata"]["namespace"] = "team-0"
    first = obj["spec"]["workerGroupSpecs"][0]["template"]["spec"]
    first["containers"][0]["resources"]["limits"] |= first.pop("resources")["limits"]
    head = obj["spec"]["headGroupSpec"]["template"]["spec"]
    head["serviceAccountName"] = "trainer-0"
    head["volumes"][0] = {"name": "data", "persistentVolumeClaim": {"claimName": "checkpoints-of-run-0"}}
    return obj


def kueue_tree(queues: int) -> Iterator[Object]:
    """Ten queues to a cohort, and ten cohorts to a parent."""
    resources = [
        {"name": name, "nominalQuota": size, "lendingLimit": size} for name, size in _QUEUE_QUOTAS.items()
    ]
    flavors = [{"name": name, "resources": resources} for name in _FLAVORS]
    spec = {
        "namespaceSelector": {},
        "resourceGroups": [{"coveredResources": [*_QUEUE_QUOTAS], "flavors": flavors}],
    }
    for n, name in enumerate(_FLAVORS):
        yield _kueue(
            "ResourceFlavor", name, {"nodeLabels": {"example.com/label-2": f"value-{n}"} if n else {}}
        )
    for n in range(queues):
        yield _kueue("ClusterQueue", f"queue-{n}", spec | {"cohortName": f"cohort-{n // _FAN_OUT}"})
    for n in range(1, queues // _FAN_OUT):
        yield _kueue("Cohort", f"cohort-{n}", {"parentName": f"cohort-{(n - 1) // _FAN_OUT}"})
    yield _kueue("LocalQueue", "training", {"clusterQueue": f"queue-{queues - 1}"})


def _kueue(kind: str, name: str, spec: Object) -> Object:
    return {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": kind, "metadata": {"name": name}, "spec": spec}


def queued(obj: Object) -> Object:
    obj["metadata"]["labels"]["kueue.x-k8s.io/queue-name"] = "training"
    return obj


def review(obj: Object, old: Object | None = None) -> bytes:
    request = {
        "uid": "7f0b2c1e-58a4-4a5e-9d53-3c1f0e6a9b11",
        "kind": {"kind": obj["kind"]},
        "name": obj["metadata"]["name"],
        "namespace": "default",
        "operation": "UPDATE" if old else "CREATE",
        "userInfo": {"username": "someone", "groups": ["system:authenticated"]},
        "object": obj,
        "oldObject": old,
        "options": {"fieldManager": "kubectl-create"},
    }
    envelope = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request}
    return json.dumps(envelope, separators=(",", ":")).encode()
