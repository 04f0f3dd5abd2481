"""The costliest objects that the limits allow, for a view with 5,000 of `objects.node`."""

from collections.abc import Callable

from webhook.fields import Object

_HOSTNAME = "kubernetes.io/hostname"


def _object(api_version: str, kind: str, spec: Object) -> Object:
    metadata = {"name": "costly", "namespace": "default"}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def _container(name: str = "main", **more: object) -> Object:
    return {"name": name, "image": "app", **more}


def _ray_cluster(specs: list[Object]) -> Object:
    groups = [
        {"groupName": f"g{n}", "replicas": 1, "minReplicas": 1, "template": {"spec": spec}}
        for n, spec in enumerate(specs)
    ]
    head = {"template": {"spec": {"containers": [_container()]}}}
    return _object("ray.io/v1", "RayCluster", {"headGroupSpec": head, "workerGroupSpecs": groups})


def _mistyped_mounts() -> Object:
    """The search for a near name is slowest among long names that repeat themselves."""
    volumes = [{"name": f"{'ab' * 98}{n:03}"} for n in range(100)]
    mounts = [{"name": f"{'a' * 196}{n:03}".replace("aaa", "aab"), "mountPath": f"/{n}"} for n in range(3)]
    return _object("v1", "Pod", {"containers": [_container(volumeMounts=mounts)], "volumes": volumes})


def _mistyped_nodes() -> Object:
    """Each group is told of the node whose name is nearest to its own mistake."""
    return _ray_cluster(
        [{"containers": [_container()], "nodeSelector": {_HOSTNAME: f"node-{n}x"}} for n in range(500)]
    )


def _shared_tolerations() -> Object:
    """Every template inherits them, and is checked by itself."""
    spec = {
        "tolerations": [{"key": f"k{n}", "operator": "Exists"} for n in range(2000)],
        "templates": [{"name": f"t{n}", "container": {"image": "app"}} for n in range(2000)],
    }
    return _object("argoproj.io/v1alpha1", "Workflow", spec)


def _many_groups() -> Object:
    """Each needs a repair."""
    spec = {"containers": [_container()], "resources": {"limits": {"gpu": 1}}}
    return _ray_cluster([spec] * 7100)


def _many_containers() -> Object:
    """As many maps as a spec may have, and beside it as many as an UPDATE's body may."""
    pod = _object("v1", "Pod", {"containers": [_container()], "initContainers": [{}] * 49_990})
    return pod | {"status": {"conditions": [[{}] * 49_000] * 4}}


def _many_variables() -> Object:
    """Small enough to be reviewed in a thread of its own, so several at once."""
    return _object("v1", "Pod", {"containers": [_container(env=[{}] * 49_990)]})


def _many_devices() -> Object:
    """Each is moved to the container, and is given a limit."""
    requests = {f"a.io/d{n}": 1 for n in range(50_000)}
    return _object("v1", "Pod", {"containers": [_container()], "resources": {"requests": requests}})


def _inherited_labels() -> Object:
    """Each template gets a copy, and together they take nearly all the memory that a review may."""
    spec = {
        "podMetadata": {"labels": {f"k{n}": "v" for n in range(300)}},
        "templates": [
            {"name": f"t{n}", "container": {"image": "app"}, "metadata": {"labels": {"own": "v"}}}
            for n in range(2000)
        ],
    }
    return _object("argoproj.io/v1alpha1", "Workflow", spec)


def _densest_body() -> Object:
    """Nearly 7 MiB and 500,000 maps. It is the slowest to decode, and to free."""
    status = {"maps": [[{"a": "bc"}] * 49_000] * 10, "texts": [["ab"] * 160_000] * 2}
    return _object("v1", "Pod", {"containers": [_container()]}) | {"status": status}


COSTLY: dict[str, Callable[[], Object]] = {
    "mistyped mounts": _mistyped_mounts,
    "mistyped nodes": _mistyped_nodes,
    "shared tolerations": _shared_tolerations,
    "many groups": _many_groups,
    "many containers": _many_containers,
    "many variables": _many_variables,
    "many devices": _many_devices,
    "inherited labels": _inherited_labels,
    "densest body": _densest_body,
}
