"""Workloads that a real kubelet cannot start or keep up. Each verdict follows from what is planted."""

from tests.kubelet import planting as p
from tests.kubelet.node import REGISTRY
from tests.kubelet.planting import TRAIN, Case, container, job

NEVER = {"restartPolicy": "Never"}
# tail keeps the whole of a line, and this one has no end.
FILL_MEMORY = "exec tail /dev/zero"
FILL_DISK = "dd if=/dev/zero of={}/shard bs=1M count=12; exec sleep 3600"
HANDLE_SIGTERM = "trap 'echo checkpoint saved; exit 0' TERM; echo epoch 1; sleep 3600 & wait"

SECRET = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "hub"}, "stringData": {"user": "me"}}
TOKEN = {"name": "HF_TOKEN", "valueFrom": {"secretKeyRef": {"name": "hub", "key": "hf-token"}}}
SANDBOXED = {
    "apiVersion": "node.k8s.io/v1",
    "kind": "RuntimeClass",
    "metadata": {"name": "sandboxed"},
    "handler": "runsc",
}


def with_volume(name, script=TRAIN, **source):
    return job(p.mounting(script, name), NEVER | {"volumes": [{"name": name, **source}]})


def losing_an_index(**more):
    main = container(f'[ "$JOB_COMPLETION_INDEX" = 1 ] && exit 1; {TRAIN}', **more)
    return job(main, NEVER, completionMode="Indexed", completions=2, parallelism=2, backoffLimitPerIndex=0)


NEVER_STARTED = [
    Case(
        "image-never-pulled",
        job(container(image=f"{REGISTRY}/ml/trainer:v8", imagePullPolicy="Never")),
        p.waits("ErrImageNeverPull"),
        "blocked",
        ("trainer:v8",),
    ),
    Case(
        "no-such-tag",
        job(container(image=f"{REGISTRY}/ml/trainer:v9")),
        p.waits("ErrImagePull", "ImagePullBackOff"),
        "blocked",
        ("trainer:v9", "not found"),
    ),
    Case(
        "key-absent",
        job(container(env=[TOKEN])),
        p.waits("CreateContainerConfigError"),
        "blocked",
        ("hf-token",),
        beside=(SECRET,),
    ),
    Case(
        "superuser-image",
        job(container(securityContext={"runAsNonRoot": True})),
        p.waits("CreateContainerConfigError"),
        "blocked",
        ("runAsNonRoot",),
    ),
    Case(
        "config-map-absent",
        with_volume("settings", configMap={"name": "hyperparameters"}),
        p.event('configmap "hyperparameters" not found'),
        "blocked",
        ("hyperparameters",),
    ),
    Case(
        "host-path-absent",
        with_volume("data", hostPath={"path": "/var/lib/datasets", "type": "Directory"}),
        p.event("hostPath type check failed"),
        "blocked",
        ("/var/lib/datasets",),
    ),
    Case(
        "runtime-handler-absent",
        job(pod={"runtimeClassName": "sandboxed"}),
        p.event('no runtime for "runsc"'),
        "blocked",
        ("runsc",),
        beside=(SANDBOXED,),
    ),
    Case(
        "no-such-command",
        job(container(command=["torchrun", "train.py"])),
        p.loops(reason="StartError"),
        "blocked",
        ("torchrun", "not found"),
    ),
]

# By the name of the case: the end of its log, and what must be said of it. Quoting the log is not enough.
LOGS = {
    "module-absent": (
        "ModuleNotFoundError: No module named 'transformers'",
        ("missing module", "transformers"),
    ),
    "cuda-out-of-memory": (
        "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.",
        ("CUDA out of memory", "batch size"),
    ),
    "collective-timeout": (
        "[rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: "
        "WorkNCCL(SeqNum=7, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600012 milliseconds",
        ("NCCL timeout",),
    ),
    "shared-memory-full": (
        "ERROR: Unexpected bus error encountered in worker. "
        "This might be caused by insufficient shared memory (shm).",
        ("/dev/shm",),
    ),
}

CRASHED = [
    *(
        Case(name, job(p.crashing("epoch 1", line)), p.loops(exitCode=1), "blocked", words)
        for name, (line, words) in LOGS.items()
    ),
    Case(
        "crash-in-new-pods",
        job(p.crashing("KeyError: 'learning_rate'"), NEVER),
        p.failed_pods(2),
        "blocked",
        ("learning_rate",),
    ),
    # Nothing says that its pods need each other, so the other index works on.
    Case("index-failed", losing_an_index(), p.status(failedIndexes="1", ready=1), "running", ("train-1",)),
    Case(
        "worker-lost",
        losing_an_index(env=[{"name": "WORLD_SIZE", "value": "2"}]),
        p.status(failedIndexes="1", ready=1),
        "blocked",
        ("train-1",),
    ),
    Case(
        "sidecar-crashes",
        job(pod={"initContainers": [container("sleep 5; exit 1", "data-proxy", restartPolicy="Always")]}),
        p.both(p.loops("data-proxy", exitCode=1), p.runs()),
        "blocked",
        ("data-proxy",),
    ),
]

NEVER_READY = [
    Case(
        "never-ready",
        p.deployment(container(name="server", readinessProbe=p.probe()), progressDeadlineSeconds=30),
        p.both(p.condition("Progressing", "ProgressDeadlineExceeded"), p.event("Readiness probe failed")),
        "blocked",
        ("readiness",),
    ),
    Case(
        "probe-cannot-run",
        p.deployment(
            container(name="server", readinessProbe={"exec": {"command": ["grpc_health_probe"]}}),
            progressDeadlineSeconds=30,
        ),
        p.both(p.condition("Progressing", "ProgressDeadlineExceeded"), p.event("Readiness probe errored")),
        "blocked",
        ("readiness", "grpc_health_probe"),
    ),
]

KILLED = [
    Case(
        "over-memory-limit",
        job(container(FILL_MEMORY, memory="24Mi")),
        p.loops(reason="OOMKilled"),
        "blocked",
        ("memory", "24Mi"),
    ),
    Case(
        "init-over-memory-limit",
        job(pod={"initContainers": [container(FILL_MEMORY, "unpack", memory="24Mi")]}),
        p.loops("unpack", reason="OOMKilled"),
        "blocked",
        ("unpack", "memory", "24Mi"),
    ),
    Case(
        "killed-while-loading",
        p.deployment(container(name="server", startupProbe=p.probe())),
        p.both(p.loops("server", exitCode=137), p.event("failed startup probe")),
        "blocked",
        ("startup probe",),
    ),
    Case(
        "killed-while-training",
        job(container(livenessProbe=p.probe())),
        p.both(p.loops(exitCode=137), p.event("failed liveness probe")),
        "blocked",
        ("liveness",),
    ),
    Case(
        "killed-and-exits-with-0",
        p.deployment(container(HANDLE_SIGTERM, "server", livenessProbe=p.probe())),
        p.both(p.loops("server", exitCode=0), p.event("failed liveness probe")),
        "blocked",
        ("liveness",),
    ),
    Case(
        "disk-loop",
        with_volume("scratch", FILL_DISK.format("/state"), emptyDir={"sizeLimit": "10Mi"}),
        p.failed_pods(2, "Evicted"),
        "blocked",
        ("scratch", "10Mi"),
    ),
    Case(
        "disk-once",
        job(container(FILL_DISK.format("/tmp"), limits={"ephemeral-storage": "10Mi"}), NEVER, backoffLimit=0),
        p.both(p.failed_pods(1, "Evicted"), p.condition("Failed", "BackoffLimitExceeded")),
        "finished",
        ("ephemeral", "10Mi"),
    ),
    Case(
        "out-of-time",
        job(activeDeadlineSeconds=20),
        p.condition("Failed", "DeadlineExceeded"),
        "finished",
        ("deadline",),
    ),
]

FAULTS = NEVER_STARTED + CRASHED + NEVER_READY + KILLED
