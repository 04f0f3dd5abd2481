"""Workloads with nothing wrong, most of which bear a mark that a fault would leave too."""

from tests.kubelet import planting as p
from tests.kubelet.planting import TRAIN, Case, container, job

FAIL_ONCE = f"[ -e /state/tried ] || {{ touch /state/tried; exit 1; }}; {TRAIN}"
WARM_UP = "sleep 10; echo ok >/tmp/index.html; exec httpd -f -p 8080 -h /tmp"
# It outlasts a pod, as an emptyDir would not.
CHECKPOINTS = {"name": "work", "hostPath": {"path": "/var/lib/checkpoints", "type": "DirectoryOrCreate"}}

HEALTHY = [
    Case("steady", job(), p.status(ready=1), "running"),
    Case("completed", job(container("echo done")), p.condition("Complete", "CompletionsReached"), "finished"),
    Case(
        "one-restart",
        job(p.mounting(FAIL_ONCE, "work"), {"volumes": [{"name": "work", "emptyDir": {}}]}),
        p.both(p.runs(restarts=1), p.status(ready=1)),
        "running",
    ),
    Case(
        "ready-after-warm-up",
        p.deployment(container(WARM_UP, "server", readinessProbe=p.probe())),
        p.both(p.status(availableReplicas=1), p.event("Readiness probe failed")),
        "running",
    ),
    Case(
        "slow-download",
        job(pod={"initContainers": [container("echo fetching shard 1; exec sleep 3600", "fetch-data")]}),
        p.runs("fetch-data"),
        "waiting",
        ("fetch-data",),
    ),
    Case(
        "healthy-sidecar",
        job(pod={"initContainers": [container("exec sleep 3600", "data-proxy", restartPolicy="Always")]}),
        p.both(p.runs("data-proxy"), p.status(ready=1)),
        "running",
    ),
    Case(
        "index-recovered",
        job(
            p.mounting(f'[ "$JOB_COMPLETION_INDEX" = 0 ] || {FAIL_ONCE}', "work"),
            {"restartPolicy": "Never", "volumes": [CHECKPOINTS]},
            completionMode="Indexed",
            completions=2,
            parallelism=2,
            backoffLimitPerIndex=2,
        ),
        p.status(failed=1, ready=2),
        "running",
    ),
]
