"""Clusters put together from what Kueue left in the recordings, and changed as its source says."""

import json
import re
import uuid
from contextlib import contextmanager, nullcontext
from unittest import mock

from tests.support.evidence import ago
from tests.support.recordings import Recorded
from webhook.cluster.api import Api, ApiError

GPU = "nvidia.com/gpu"
_LENT, _SERVICE = "kueue-quota-lent-to-cohort", "kueue-deployment-holds-own-quota"
_UID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_OBJECTS = re.compile(r"/api/v1/.|/apis/[^/]+/[^/]+/.")
_WORK = ("Job", "Deployment", "ReplicaSet", "Pod", "Workload")


def recorded(name):
    return Recorded(name).objects


def one(objects, kind, name=""):
    return next(o for o in objects if o["kind"] == kind and re.search(rf"\b{name}", o["metadata"]["name"]))


def set_condition(obj, name, status, reason="", message="", age=600):
    """A status of None takes it away."""
    others = [each for each in obj["status"]["conditions"] if each["type"] != name]
    new = {
        "type": name,
        "status": status,
        "reason": reason,
        "message": message,
        "lastTransitionTime": ago(age),
    }
    obj["status"]["conditions"] = others + [new] * bool(status)


def assigning(*reasons):
    return "couldn't assign flavors to pod set main: " + ", ".join(sorted(reasons))


def unused(more, flavor="a100", resource=GPU):
    return f"insufficient unused quota for {resource} in flavor {flavor}, {more} more needed"


def above(asked, most, flavor="a100"):
    figures = f"previously considered podsets requests (0) + current podset request ({asked})"
    return f"insufficient quota for {GPU} in flavor {flavor}, {figures} > maximum capacity ({most})"


def _copy(objects, old, new, namespace, gpus):
    text = json.dumps([obj for obj in objects if obj["kind"] in _WORK and old in obj["metadata"]["name"]])
    text = _UID.sub(lambda found: str(uuid.uuid5(uuid.UUID(found[0]), new)), text)
    text = re.sub(rf"\b{old}\b(?!:)", new, text).replace('"research"', f'"{namespace}"')
    return json.loads(text.replace(f'"{GPU}": "4"', f'"{GPU}": "{gpus}"'))


class Scene:
    """The ClusterQueues `research` and `speech`, each behind the LocalQueue `gpus` of its own namespace."""

    def __init__(self, gpus=8, cohort=None, **spec):
        """`cohort` is the quota of `speech`, with which it then shares a cohort."""
        self.objects = [obj for obj in recorded(_LENT) if obj["kind"] not in (*_WORK, "Event")]
        self.queue, self.sibling = (
            one(self.objects, "ClusterQueue", name) for name in ("research", "speech")
        )
        self.share(self.queue)["nominalQuota"] = str(gpus)
        self.share(self.sibling)["nominalQuota"] = str(cohort or 0)
        self.borrows(0)
        for node in (obj for obj in self.objects if obj["kind"] == "Node"):
            node["status"]["allocatable"][GPU] = node["status"]["capacity"][GPU] = "16"
        self.queue["spec"]["preemption"] |= spec.pop("preemption", {})
        self.queue["spec"] |= spec
        if cohort is None:
            del self.queue["spec"]["cohortName"]

    def share(self, queue):
        return queue["spec"]["resourceGroups"][0]["flavors"][0]["resources"][2]

    def borrows(self, gpus):
        self.sibling["status"]["flavorsReservation"][0]["resources"][2]["borrowed"] = str(gpus)

    def add_flavor(self, name, gpus, **spec):
        flavors = self.queue["spec"]["resourceGroups"][0]["flavors"]
        flavors.append(json.loads(json.dumps(flavors[0])) | {"name": name})
        flavors[-1]["resources"][2]["nominalQuota"] = str(gpus)
        self.objects.append(one(self.objects, "ResourceFlavor") | {"metadata": {"name": name}, "spec": spec})

    def _add(self, objects, **spec):
        self.objects += objects
        workload = one(objects, "Workload")
        workload["spec"] |= spec
        return workload

    def running(self, name, gpus, namespace="research", **spec):
        objects = _copy(recorded("kueue-preempted-by-priority"), "hotfix", name, namespace, gpus)
        return self._add(objects, **{"priority": 0} | spec)

    def service(self, name, gpus, namespace="research", is_admitted=True, **spec):
        left_out = "wnhqj" if is_admitted else "49c8t"
        objects = [obj for obj in recorded(_SERVICE) if left_out not in obj["metadata"]["name"]]
        objects = _copy(objects, "chatbot", name, namespace, gpus)
        one(objects, "Deployment")["spec"]["replicas"] = one(objects, "ReplicaSet")["spec"]["replicas"] = 1
        one(objects, "Workload")["metadata"]["creationTimestamp"] = ago(3000)
        return self._add(objects, **spec)

    def pending(self, name, gpus, *reasons, age=600, **spec):
        """With no reasons, Kueue has not tried it."""
        workload = self._add(_copy(recorded(_LENT), "train", name, "research", gpus), **spec)
        workload["metadata"]["creationTimestamp"] = ago(age)
        set_condition(workload, "QuotaReserved", "False" if reasons else None, "Pending", assigning(*reasons))
        if not reasons:
            del workload["status"]["resourceRequests"]
        return workload

    def why(self, target="job/train", **how):
        return why(self.objects, target, **how)


@contextmanager
def as_a_tenant():
    """Who may read only what is in the namespace `research`."""
    respond = Api._response

    def guarded(api, method, path, *args, **kwargs):
        if _OBJECTS.match(path) and "/namespaces/research/" not in path:
            raise ApiError(403, "forbidden")
        return respond(api, method, path, *args, **kwargs)

    with mock.patch.object(Api, "_response", guarded):
        yield


def served(objects):
    cluster = Recorded(_LENT)
    cluster.objects = objects
    for obj in objects:
        cluster.kinds.setdefault(obj["apiVersion"], {}).setdefault(
            obj["kind"], "namespace" in obj["metadata"]
        )
    return cluster


def why(objects, target="job/train", tenant=False):
    """The verdict with the rule of each cause, and all that the causes say."""
    with as_a_tenant() if tenant else nullcontext():
        verdict, rules, words = served(objects).why(target)
    return " ".join([verdict, *rules]), words
