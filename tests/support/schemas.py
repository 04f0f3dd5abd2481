"""Small CRDs that prune, default and type the few fields that the tests rely on, as the operators' do.

They serve where the operators' own are absent. Each object in them keeps all other fields, but a pod spec
and a container's resources.
"""

from webhook.sandbox.crds import stand_in

ANY = {"x-kubernetes-preserve-unknown-fields": True}


def keeping(**properties):
    return {"type": "object", "properties": properties} | ANY


def pruning(**properties):
    return {"type": "object", "properties": properties}


def list_of(items):
    return {"type": "array", "items": items}


def map_of(values):
    return {"type": "object", "additionalProperties": values}


def crd(group, kind, spec):
    definition = stand_in(group, ("v1",), kind, f"{kind.lower()}s")
    definition["spec"]["versions"][0]["schema"] = {"openAPIV3Schema": keeping(spec=spec)}
    return definition


def ray_cluster(group):
    spec = keeping(headGroupSpec=keeping(template=TEMPLATE), workerGroupSpecs=list_of(group))
    return crd("ray.io", "RayCluster", spec)


QUANTITIES = map_of({"x-kubernetes-int-or-string": True})
CONTAINERS = list_of(keeping(resources=pruning(limits=QUANTITIES, requests=QUANTITIES, claims=ANY)))
TEMPLATE = keeping(spec=keeping(containers=CONTAINERS))

# As in a CRD made before Kubernetes 1.32, a pod has no `resources`.
_POD_FIELDS = ("affinity", "nodeSelector", "priorityClassName", "restartPolicy", "schedulerName", "volumes")
_OLD_POD = pruning(containers=CONTAINERS, initContainers=CONTAINERS, **dict.fromkeys(_POD_FIELDS, ANY))
_GROUP_FIELDS = ("groupName", "replicas", "minReplicas", "maxReplicas", "rayStartParams")

CURRENT = [
    crd("kubeflow.org", "TFJob", keeping(tfReplicaSpecs=map_of(keeping(template=keeping(spec=_OLD_POD))))),
    ray_cluster(keeping(template=TEMPLATE, numOfHosts={"type": "integer", "default": 1})),
    stand_in("scheduling.volcano.sh", ("v1beta1",), "PodGroup", "podgroups"),
    stand_in("scheduling.x-k8s.io", ("v1alpha1",), "PodGroup", "podgroups"),
]
# KubeRay 1.0 has no numOfHosts.
OLDER = [ray_cluster(pruning(template=TEMPLATE, **dict.fromkeys(_GROUP_FIELDS, ANY)))]
