"""Failures that a log tells by its words. To add one, add a row here and a line of such a log to its test."""

from typing import NamedTuple


class KnownFailure(NamedTuple):
    name: str
    # Searched for in each line.
    pattern: str
    advice: str
    # It would happen again, so once is enough.
    is_certain: bool = False
    # Another pod's failure, or its absence, causes this.
    may_be_a_symptom: bool = False


# The first that matches is told, so a cause stands above the failures that it brings on.
KNOWN_FAILURES = (
    KnownFailure(
        "CUDA out of memory",
        r"(CUDA|HIP)( error:)? out of memory|OOM when allocating tensor|RESOURCE_EXHAUSTED: Out of memory"
        r"|CUBLAS_STATUS_ALLOC_FAILED|No available memory for the cache blocks"
        r"|Cuda failure \d* ?'out of memory",
        "lower the batch size or the sequence length, shard the model, or use GPUs with more memory",
    ),
    KnownFailure(
        "the wrong NVIDIA driver",
        r"driver version is insufficient|NVIDIA driver on your system is too old"
        r"|Driver/library version mismatch|unsupported display driver"
        r"|forward compatibility was attempted|unsatisfied condition: cuda>="
        r"|compiled with an unsupported toolchain",
        "use an image whose CUDA the node's driver supports, or have the driver upgraded",
        is_certain=True,
    ),
    KnownFailure(
        "a build for other GPUs",
        r"no kernel image is available for execution",
        "use an image that was built for this GPU's architecture, or select other nodes",
        is_certain=True,
    ),
    KnownFailure(
        "no NVIDIA driver or GPU",
        r"Found no NVIDIA driver|No CUDA GPUs are available|no CUDA-capable device is detected"
        r"|(Error|error while loading shared libraries): libcuda\.so.*cannot open"
        r"|NVML Shared Library Not Found|couldn't communicate with the NVIDIA driver"
        r"|Failed to infer device type",
        "see that this container has a limit of nvidia.com/gpu, and the runtimeClassName that the nodes need",
        is_certain=True,
    ),
    KnownFailure(
        "a faulty GPU",
        r"uncorrectable (ECC|NVLink) error|GPU has fallen off the bus",
        "have the node drained and its GPUs checked",
    ),
    KnownFailure(
        "a full /dev/shm",
        r"insufficient shared memory|out of shared memory"
        r"|unable to (write to file|allocate shared memory).*(torch_|shm)"
        r"|/dev/shm.*No space left|No space left.*/dev/shm|Error while creating shared memory segment",
        "mount an emptyDir with medium: Memory at /dev/shm, or raise its sizeLimit",
    ),
    KnownFailure(
        "a full disk",
        r"No space left on device|Disk quota exceeded",
        "write to a larger volume, or keep fewer checkpoints",
    ),
    KnownFailure(
        "a gated model",
        r"GatedRepoError|(access|trying to access a) gated repo|Access to model \S+ is restricted",
        "accept the model's terms on Hugging Face, and set HF_TOKEN from a Secret",
        is_certain=True,
    ),
    KnownFailure(
        "a missing module",
        r"(^|[\])]:?)\s*(ModuleNotFoundError|ImportError|\S*python[\d.]*): No module named",
        "install it in the image, or correct PYTHONPATH",
        is_certain=True,
    ),
    KnownFailure(
        "an image for another CPU",
        r"exec format error",
        "build the image for the node's architecture, or start the script with a #! line",
        is_certain=True,
    ),
    KnownFailure(
        "a port that is in use",
        r"EADDRINUSE|[Aa]ddress already in use",
        "choose another port, or start one launcher in each pod, and keep hostNetwork pods on separate nodes",
    ),
    KnownFailure(
        "an NCCL timeout",
        r"Watchdog caught collective operation timeout|NCCL.{0,80}(timed out|[Tt]imeout[ .:])",
        "see whether another rank failed or lagged, and set NCCL_DEBUG=INFO to check the network",
        may_be_a_symptom=True,
    ),
    KnownFailure(
        "a rendezvous timeout",
        r"Rendezvous(Timeout|Connection)Error|DistStoreError|DistNetworkError|client socket has timed out"
        r"|Timed out (initializing process group|after \d+ seconds waiting for clients)|Error: Socket Timeout"
        r"|DEADLINE_EXCEEDED: Barrier timed out",
        "see that all pods start together, and that MASTER_ADDR resolves and its port is open",
        may_be_a_symptom=True,
    ),
    KnownFailure(
        "a peer that cannot be reached",
        r"ssh: (Could not resolve hostname|connect to host)|ORTE was unable to reliably start"
        r"|waiting for master",
        "see that the other pods run, and that their Service resolves",
        may_be_a_symptom=True,
    ),
    KnownFailure(
        "a lost peer",
        r"ncclRemoteError|NCCL communicator was aborted|gloo.*Connection (closed|reset) by peer",
        "look at the rank that failed first",
        may_be_a_symptom=True,
    ),
)
