"""What a planted case is made of. Each `reached` looks at the cluster alone, and never asks muster."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.kubelet.images import TRAINER
from tests.support import builders as b

TRAIN = "echo epoch 1; exec sleep 3600"


@dataclass(frozen=True)
class Case:
    # Also its namespace.
    name: str
    workload: dict
    # Of a State: has what was planted come about?
    reached: Callable
    verdict: str
    # What its causes must say, in any case of letters.
    words: tuple[str, ...] = ()
    # Other objects, made before the workload.
    beside: tuple[dict, ...] = ()

    @property
    def target(self):
        return f"{self.workload['kind'].lower()}/{self.workload['metadata']['name']}"


class State:
    """A case's objects at one moment."""

    def __init__(self, ns, case):
        self.status = ns.get(case.workload).get("status", {})
        self.pods = [pod["status"] for pod in ns.items("v1", "pods")]
        self.events = [event.get("message", "") for event in ns.items("v1", "events")]
        self.containers = [
            container
            for pod in self.pods
            for container in pod.get("initContainerStatuses", []) + pod.get("containerStatuses", [])
        ]


def container(script=TRAIN, name="train", memory="64Mi", **more):
    limits = {"memory": memory} | more.pop("limits", {})
    fields = {"image": TRAINER, "command": ["sh", "-c", script]} | more
    return b.container(name, {"cpu": "10m"}, limits, **fields)


def job(main=None, pod=None, **spec):
    pod = {"restartPolicy": "OnFailure", "terminationGracePeriodSeconds": 1} | (pod or {})
    # The default of 6 could fail a Job before it is asked about.
    limit = {} if "backoffLimitPerIndex" in spec else {"backoffLimit": 20}
    return b.job(b.template(main or container(), **pod), "train", **limit | spec)


def deployment(main, **spec):
    made = b.deployment(b.template(main, terminationGracePeriodSeconds=1), name="serve")
    return made | {"spec": made["spec"] | spec}


def crashing(*lines):
    return container("; ".join([*(f'echo "{line}" >&2' for line in lines), "exit 1"]))


def mounting(script, volume, **more):
    """A container with this volume on /state."""
    return container(script, volumeMounts=[{"name": volume, "mountPath": "/state"}], **more)


def probe(port=8080, **more):
    return {"httpGet": {"path": "/", "port": port}, "periodSeconds": 3, "failureThreshold": 2} | more


def waits(*reasons):
    return lambda state: any(c["state"].get("waiting", {}).get("reason") in reasons for c in state.containers)


def event(words):
    return lambda state: any(words in message for message in state.events)


def loops(name="train", **ended):
    """The container has been restarted twice, and its last run ended so."""

    def has_looped(status):
        last = status["state"].get("terminated") or status["lastState"].get("terminated", {})
        return status["name"] == name and status["restartCount"] >= 2 and ended.items() <= last.items()

    return lambda state: any(map(has_looped, state.containers))


def runs(name="train", restarts=0):
    return lambda state: any(
        (c["name"], c["restartCount"]) == (name, restarts) and "running" in c["state"]
        for c in state.containers
    )


def failed_pods(count, reason=None):
    return lambda state: count <= sum((p["phase"], p.get("reason")) == ("Failed", reason) for p in state.pods)


def status(**fields):
    return lambda state: fields.items() <= state.status.items()


def condition(kind, reason):
    return lambda state: any(
        (each["type"], each.get("reason")) == (kind, reason) for each in state.status.get("conditions", [])
    )


def both(first, second):
    return lambda state: first(state) and second(state)
