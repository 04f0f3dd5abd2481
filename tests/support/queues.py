"""Queues of Kueue, Volcano and KAI, and jobs in them."""

from tests.support import builders as b
from tests.support.admitting import admit
from webhook.catalog import SOURCES
from webhook.view.source import Knowledge

WHOLE = {"knowledge": dict.fromkeys(SOURCES, Knowledge.COMPLETE)}
QUEUE_LABEL = "kueue.x-k8s.io/queue-name"


def kueue(kind, name, version="v1beta2", **spec):
    return b.manifest(f"kueue.x-k8s.io/{version}", kind, spec, name)


def group(**flavors):
    """Each flavor maps resources to a quota, or to all the fields of one. `gpu` stands for nvidia.com/gpu."""
    listed = [
        {
            "name": flavor,
            "resources": [
                {"name": b.GPU if name == "gpu" else name}
                | (quota if isinstance(quota, dict) else {"nominalQuota": str(quota)})
                for name, quota in quotas.items()
            ],
        }
        for flavor, quotas in flavors.items()
    ]
    return {"coveredResources": [each["name"] for each in listed[0]["resources"]], "flavors": listed}


def cluster_queue(*groups, name="shared", **spec):
    return kueue("ClusterQueue", name, **{"namespaceSelector": {}, "resourceGroups": list(groups)} | spec)


def local_queue(name="training", to="shared", **spec):
    return kueue("LocalQueue", name, clusterQueue=to, **spec)


def flavor(name="any", **spec):
    return kueue("ResourceFlavor", name, **spec)


def one_queue(**quotas):
    return [flavor(), cluster_queue(group(any=quotas)), local_queue()]


def labelled(obj, labels):
    return b.with_metadata(obj, labels=obj["metadata"].get("labels", {}) | labels)


def queued(obj, name="training"):
    return labelled(obj, {QUEUE_LABEL: name})


def held(obj):
    """As Kueue's webhook leaves a job that it manages."""
    return obj | {"spec": obj["spec"] | {"suspend": True}}


def gpu_job(pods=1, gpus=1, notes=None, **spec):
    metadata = {"annotations": notes} if notes else None
    return queued(b.job(b.sized(gpu=gpus, metadata=metadata, spec=spec), parallelism=pods))


def volcano_queue(name="research", **spec):
    return b.manifest("scheduling.volcano.sh/v1beta1", "Queue", spec, name)


def kai_queue(name="vision", parent=None, **resources):
    """What is not given is unlimited, unlike in KAI."""
    figures = {key: {"quota": -1, "limit": -1} | resources.get(key, {}) for key in ("gpu", "cpu", "memory")}
    spec = {"resources": figures} | ({"parentQueue": parent} if parent else {})
    return b.manifest("scheduling.run.ai/v2", "Queue", spec, name)


def judged(obj, cluster, view=WHOLE, **how):
    """What is found in a file, leaving out what a bare test cluster lacks."""
    found = admit(obj, cluster=cluster, view=view, offline="old" not in how, **how).findings
    return [each for each in found if each.rule not in ("missing-reference", "gang-wiring")]


def verdict(*args, **how):
    return [f"{each.severity} {each.rule}" for each in judged(*args, **how)]


def words(*args, **how):
    return " ".join(each.message for each in judged(*args, **how))
