"""Misspelt units, too little memory for a device, and init containers that never end."""

import pytest

from tests.support import builders as b
from tests.support.admitting import admit, outcomes
from tests.support.queue_scenes import when


def limited(limits, **fields):
    return admit(b.pod(b.template(b.container(limits=limits) | fields)))


@pytest.mark.parametrize(
    ("resource", "written", "ending"),
    [
        *(("memory", each, "write 64Gi, or 64G for powers of ten") for each in ("64GB", "64g", "64 gigs")),
        *(("memory", each, "write 64Gi") for each in ("64GiB", "64gi", "64 Gi", "64GI")),
        ("memory", "1,5Gi", "write 1.5Gi"),
        ("memory", "1,024Mi", "write one like 2, 500m or 4Gi"),
        ("memory", "lots", "write one like 2, 500m or 4Gi"),
        ("ephemeral-storage", "500K", "write 500Ki, or 500k for powers of ten"),
        ("cpu", "4 cores", "write 4"),
        ("cpu", "500mCPU", "write 500m"),
        ("cpu", "4GB", "write one like 2, 500m or 4Gi"),
        ("cpu", "500M", "did you mean 500m?"),
        ("cpu", "4Gi", "did you mean 4?"),
        (b.GPU, "1 GPU", "write 1"),
    ],
)
def test_the_authors_figure_is_offered(resource, written, ending):
    [finding] = limited({resource: written}).findings
    assert finding.rule == "invalid-resources" and finding.message.endswith(ending)


@pytest.mark.parametrize(
    ("gpus", "memory", "fields", "warns"),
    [
        (1, "127Mi", {}, True),
        (1, "128Mi", {}, False),
        (8, "512Mi", {}, True),
        (0, "16Mi", {}, False),
        (1, "64Mi", {"command": ["nvidia-smi"]}, False),
        (1, "64Mi", {"command": ["sh", "-c", "nvidia-smi; python train.py"]}, True),
        (1, "64Mi", {"command": ["sh", "-c", "nvidia-smi && deepspeed t.py"]}, True),
        (1, "64Mi", {"command": ["sh", "-c", "for i in 1 2; do echo $i; sleep 9; done"]}, False),
        (1, "64Mi", {"command": ["tini", "--", "sh", "-c", "sleep 9"]}, False),
        (8, "200Mi", {"command": ["/bin/true"]}, False),
        (1, "64Mi", {"image": "registry.k8s.io/pause:3.9"}, False),
    ],
)
def test_memory_beside_devices(gpus, memory, fields, warns):
    assert ("warn tiny-memory" in outcomes(limited({b.GPU: gpus, "memory": memory}, **fields))) == warns


@pytest.mark.parametrize(
    ("resource", "count", "warns"),
    [("koordinator.sh/gpu", 10, False), ("aliyun.com/gpu", 100, False), ("aws.amazon.com/neuron", 8, True)],
)
def test_only_whole_devices_are_counted(resource, count, warns):
    assert ("warn tiny-memory" in outcomes(limited({resource: count, "memory": "512Mi"}))) == warns


@pytest.mark.parametrize(("size", "found"), [("16GB", ["deny invalid-resources"]), ("16G", []), ("${A}", [])])
def test_the_size_of_a_volume(size, found):
    volumes = [{"name": "a", "emptyDir": {"sizeLimit": size}}]
    claims = [{"metadata": {"name": "a"}, "spec": {"resources": {"requests": {"storage": size}}}}]
    service = b.manifest("apps/v1", "StatefulSet", {"template": b.template(), "volumeClaimTemplates": claims})
    assert outcomes(admit(b.job(b.template(volumes=volumes)))) == outcomes(admit(service)) == found


def test_thousandths_beside_a_device_were_meant_as_gibibytes():
    assert limited({b.GPU: 1, "memory": "64m"}).findings[0].message.endswith("did you mean 64Gi?")


def script(text):
    return {"command": ["/bin/bash", "-ec"], "args": [text]}


@pytest.mark.parametrize(
    ("fields", "warns"),
    [
        ({"command": ["python3", "-m", "sglang.launch_server", "--watchdog-timeout", "9"]}, True),
        ({"command": ["/usr/bin/redis-server"]}, True),
        ({"command": ["redis-server", "--daemonize", "yes"]}, False),
        ({"command": ["vllm", "serve", "--help"]}, False),
        ({"command": ["sleep", "infinity"]}, True),
        ({"command": ["sleep", "30"]}, False),
        ({"command": ["pip", "install", "uvicorn"]}, False),
        ({"image": "ollama/ollama:0.9"}, True),
        ({"image": "ollama/ollama:0.9", "args": ["pull", "phi"]}, False),
        ({"image": "redis:7", "command": ["redis-cli", "ping"]}, False),
        (script("pip install x && A=1 exec tritonserver \\\n --model-repository=/m 2>&1"), True),
        (script("ollama serve & sleep 5; ollama pull phi"), False),
        (script("if [ ! -f /ok ]; then sleep infinity; fi"), False),
        (script("test -f /ok && exit 0; sleep infinity"), False),
        (script("echo 'vllm serve'"), False),
        (script("timeout 60 vllm serve m"), False),
        ({"command": ["nginx", "-t", "-g", "daemon off;"]}, False),
        ({"command": ["nginx", "-g", "daemon off;"]}, True),
        ({"command": ["sshd", "-D"]}, True),
        ({"command": ["gunicorn", "--print-config", "a:b"]}, False),
        ({"command": ["jupyter", "notebook", "--generate-config"]}, False),
        ({"command": ["mlflow", "server", "-h", "0.0.0.0"]}, True),
        ({"command": ["uv", "run", "vllm", "serve", "m"]}, True),
        ({"command": ["timeout", "9", "sh", "-c", "vllm serve m"]}, False),
        ({"command": ["tensorboard", "--bind_all", "--logdir", "/l"]}, True),
        ({"command": ["torchserve", "--start"]}, False),
        ({"command": ["torchserve", "--start", "--foreground"]}, True),
        ({"command": ["serve", "run", "a:b"]}, True),
        ({"command": ["serve", "run", "a:b", "--non-blocking"]}, False),
        ({"image": "postgres:16", "args": ["-V"]}, False),
        ({"image": "example.com/tools/postgres:migrate"}, False),
        ({"image": "vllm/vllm-openai:v0.11", "args": ["org/model"]}, True),
        ({"image": "lmsysorg/sglang", "args": ["--model-path", "m"]}, True),
        ({"image": "lmsysorg/sglang"}, False),
        ({"image": "example.com/vllm-fetcher", "args": ["--model", "m"]}, False),
        *(({"image": each}, True) for each in ("mysql:8", "tensorflow/serving", "envoyproxy/envoy:v1")),
        *(({"image": each}, True) for each in ("nvcr.io/nim/a/b:1", "qdrant/qdrant", "a/llama.cpp:server")),
        ({"image": "nvcr.io/nim/a/b:1", "args": ["download-to-cache"]}, False),
        ({"image": "a/llama.cpp:light", "args": ["-m", "m"]}, False),
        (script("test -d /m || exit 1\n# exit & so on\ncurl 'https://h/?a&b'\nvllm serve m"), True),
        (script("while true; do sleep 30; done"), True),
        (script("while true; do nc -z db 1 && break; done"), False),
        (script("if [ ! -f /ok ]; then while true; do sleep 30; done; fi"), False),
        (script("tail -f /log"), True),
        (script("tail -f /log | grep -m1 ready"), False),
        ({"readinessProbe": {"tcpSocket": {"port": 80}}}, True),
        ({"readinessProbe": {"tcpSocket": {"port": 80}}, "restartPolicy": "Always"}, False),
    ],
)
def test_an_init_container_that_never_ends(fields, warns):
    job = b.job(b.template(initContainers=[b.container("first") | fields]))
    assert ("warn endless-init" in outcomes(admit(job))) == warns


def test_no_start_is_promised_behind_an_endless_init_container():
    node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}
    node["status"] = {"allocatable": {"cpu": "8", "memory": "8Gi", "pods": "110"}}
    job = b.job(b.template(initContainers=[b.container("first") | {"command": ["sleep", "infinity"]}]))
    [answer] = when([node], job, namespace="default")
    assert answer["starts"] == "unknown" and answer["message"].endswith("[endless-init]")
