"""What a launcher gets from ConfigMaps, its image and CUDA's variable, and what a Ray entrypoint needs."""

import pytest

from tests.engine.test_launchers import MISMATCH, running
from tests.support import builders as b
from tests.support.queues import verdict, words
from webhook.catalog.snapshot import trimmed
from webhook.view.names import CONFIG_MAPS, SECRETS

PLAIN, AT_S = {"configMap": {"name": "files"}}, [{"mountPath": "/s"}]
MOVED = {"configMap": {"name": "files", "items": [{"key": "run.sh", "path": "bin/go"}]}}
CUDA = "CUDA_VISIBLE_DEVICES"


def config_map(data, name="files", kind="ConfigMap"):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}, "data": data}


FILES = config_map(
    {
        "run.sh": "#!/usr/bin/env bash\nset -e\ntorchrun --nproc-per-node=${1:-4} t.py\n",
        "env.sh": "N=4\n",
        "loop.sh": "source /s/loop.sh\nbash /s/loop.sh\n",
        "tool": "#!/usr/bin/python3\ntorchrun --nproc-per-node=4\n",
        "ray.sh": "ray start --head\nvllm serve m -tp 4\n",
    }
)


def mounting(command, volume=PLAIN, mounts=AT_S, **more):
    mounts = [{"name": "v"} | each for each in mounts]
    main = b.container(limits={b.GPU: 2}, command=command, volumeMounts=mounts, **more)
    return b.job(
        b.template(main, hostIPC=True, volumes=[{"name": "v"} | volume, {"name": "w", "emptyDir": {}}])
    )


def sh(script):
    return ["sh", "-c", script]


@pytest.mark.parametrize(
    ("job", "expected"),
    [
        (mounting(["bash", "-x", "/s/run.sh"]), MISMATCH),
        (mounting(["/s/run.sh"]), MISMATCH),
        (mounting(["./run.sh"], workingDir="/s"), MISMATCH),
        (mounting(sh("cd /s && bash run.sh 2>&1 | tee log")), MISMATCH),
        (mounting(sh("bash /s/run.sh > log")), MISMATCH),
        (mounting(sh(". /s/env.sh; vllm serve m -tp $N")), MISMATCH),
        (mounting(["/go.sh"], mounts=[{"mountPath": "/go.sh", "subPath": "run.sh"}]), MISMATCH),
        (mounting(["/s/bin/go"], MOVED), MISMATCH),
        (mounting(["/s/go"], {"projected": {"sources": [MOVED]}}, [AT_S[0] | {"subPath": "bin"}]), MISMATCH),
        (mounting(["/s/run.sh", "2"]), []),
        (mounting(["/s/run.sh"], MOVED), []),
        (mounting(["/s/bin/go"], MOVED, [*AT_S, {"name": "w", "mountPath": "/s/bin"}]), []),
        (mounting(["./run.sh"]), []),
        (mounting(sh("cd $WORK; ./run.sh"), workingDir="/s"), []),
        (mounting(sh("cat /s/run.sh")), []),
        (mounting(sh("[ -f /go ] && /s/run.sh")), []),
        (mounting(sh("export N=2; bash /s/env.sh; vllm serve m -tp $N")), []),
        (mounting(["/s/tool"]), []),
        (mounting(["/s/loop.sh"]), []),
        (mounting(["/s/ray.sh"]), []),
    ],
)
def test_a_mounted_script(job, expected):
    assert verdict(job, [FILES]) == expected


def test_a_config_map_of_another_namespace_is_not_read():
    assert verdict(mounting(["/s/run.sh"]), [b.with_metadata(FILES, namespace="other")], view={}) == []


FOUR, TWO, SECRET = (
    {"configMapRef": {"name": "four"}},
    {"configMapRef": {"name": "two"}},
    {"secretRef": {"name": "s"}},
)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"envFrom": [TWO | {"prefix": "TP_"}, FOUR | {"prefix": "TP_"}]}, MISMATCH),
        ({"envFrom": [FOUR | {"prefix": "TP_"}, TWO | {"prefix": "TP_"}]}, []),
        ({"envFrom": [FOUR]}, []),
        ({"envFrom": [SECRET, FOUR | {"prefix": "TP_"}, SECRET | {"prefix": "HF_"}]}, MISMATCH),
        ({"envFrom": [FOUR | {"prefix": "TP_"}, SECRET]}, []),
        ({"envFrom": [FOUR | {"prefix": "TP_"}], "env": [{"name": "TP_N", "value": "2"}]}, []),
        (
            {"env": [{"name": "TP_N", "valueFrom": {"configMapKeyRef": {"name": "four", "key": "N"}}}]},
            MISMATCH,
        ),
        ({"env": [{"name": "TP_N", "valueFrom": {"secretKeyRef": {"name": "s", "key": "N"}}}]}, []),
    ],
)
def test_variables_from_config_maps(fields, expected):
    cluster = [
        FILES,
        config_map({"N": "4"}, "four"),
        config_map({"N": "2"}, "two"),
        config_map({"N": "4"}, "s", "Secret"),
    ]
    assert verdict(mounting(["vllm", "serve", "-tp", "$(TP_N)"], **fields), cluster) == expected


def test_only_names_are_read_of_a_cluster():
    assert CONFIG_MAPS.is_metadata_only and SECRETS.is_metadata_only
    assert "data" not in trimmed(CONFIG_MAPS, FILES)
    assert SECRETS.keep(config_map({"N": "4"}, kind="Secret")) == {"N": ""}


def serving(image, args, gpus=1, spec=None, **more):
    main = b.container(limits={b.GPU: gpus} if gpus else {"cpu": 4}, image=image, args=args.split(), **more)
    return b.deployment(b.template(main, hostIPC=True, **spec or {}))


TGI, VLLM = "ghcr.io/huggingface/text-generation-inference:3.3", "vllm/vllm-openai:v0.10.0"


@pytest.mark.parametrize(
    ("obj", "says"),
    [
        (serving(TGI, "", env=[{"name": "NUM_SHARD", "value": "2"}]), "NUM_SHARD=2"),
        (serving(TGI, "--sharded true"), "--sharded true"),
        (serving("a.io/sglang-router:1", "--tp-size 2"), ""),
        (serving("a.io/vllm/app:1", "--tensor-parallel-size 2"), ""),
        (serving("a.io/my-vllm:1", "start --tensor-parallel-size 2"), ""),
        (serving(VLLM, "m", gpus=0), "nvidia.com/gpu: 1"),
        (serving("lmsysorg/sglang:v0.5", "--tp 4", gpus=0), "nvidia.com/gpu: 4"),
        (serving("lmsysorg/sglang:v0.5-xeon", "--tp 4", gpus=0), ""),
        (serving("vllm/vllm-openai-cpu:v0.10.0", "m", gpus=0), ""),
        (serving("a.io/vllm:1", "--model m", gpus=0), ""),
        (serving(TGI, "--model-id m", gpus=0), ""),
        (serving(VLLM, "m --device cpu", gpus=0), ""),
        (serving(VLLM, "m --distributed-executor-backend ray", gpus=0), ""),
        (serving(VLLM, "bench serve", gpus=0, command=["vllm"]), ""),
        (serving(VLLM, "m", gpus=0, spec={"runtimeClassName": "nvidia"}), ""),
        (serving(VLLM, "m", gpus=0, env=[{"name": "NVIDIA_VISIBLE_DEVICES", "value": "all"}]), ""),
    ],
)
def test_servers_by_their_images(obj, says):
    said = words(obj, [])
    assert says in said and bool(said) == bool(says)


@pytest.mark.parametrize(
    ("script", "value", "says"),
    [
        ("python t.py", "1,0", ""),
        ("python t.py", "2,3", "names GPU 3"),
        ("python t.py", "", "hides 2 of the 2"),
        ("python t.py", "GPU-8932f937", ""),
        ("/usr/sbin/sshd -D", "0", ""),
        (f"unset {CUDA}; python t.py", "0", ""),
        (f"export {CUDA}=$(pick); python t.py", "0", ""),
        (f"export {CUDA}=0; python t.py", None, "hides 1 of the 2"),
        (f"{CUDA}=0,1,2 python t.py", None, "names GPU 2"),
        (f"{CUDA}=0 python a.py & {CUDA}=1 python b.py", None, ""),
        (f"./train.sh; {CUDA}=0 python score.py", None, ""),
        (f"for i in 0 1; do {CUDA}=$i python t.py; done; python merge.py", "0", ""),
    ],
)
def test_visible_devices_of_two(script, value, says):
    said = words(b.job(running(script, env={} if value is None else {CUDA: value})), [])
    assert says in said and bool(said) == bool(says)


@pytest.mark.parametrize(
    ("needs", "group", "says"),
    [
        ({"entrypointNumGpus": 0.5, "entrypointNumCpus": 4}, {}, ""),
        ({"entrypointNumGpus": 1.5}, {}, "1.5 GPU"),
        ({"entrypointNumGpus": 1}, {"rayStartParams": {"num-gpus": "0"}}, "offers is 0"),
        ({"entrypointNumCpus": 9}, {}, "offers is 8"),
        ({"entrypointNumCpus": 9}, {"rayStartParams": {"num-cpus": "16"}}, ""),
        ({"entrypointNumCpus": 9}, {"resources": {"CPU": "16"}}, ""),
        ({"entrypointNumCpus": 8, "entrypointNumGpus": 1}, {}, "together"),
        ({"entrypointResources": '{"disk": 1}'}, {}, "1 disk"),
        ({"entrypointResources": '{"disk": 1}'}, {"rayStartParams": {"resources": '"{\\"disk\\": 1}"'}}, ""),
        ({"entrypointResources": '{"accelerator_type:A100": 1}'}, {}, ""),
        ({"entrypointNumGpus": 2, "submissionMode": "InteractiveMode"}, {}, ""),
    ],
)
def test_a_ray_entrypoint_needs_one_node(needs, group, says):
    said = words(b.ray_job(b.sized(cpu=8), b.ray_group(b.sized(cpu=4, gpu=1), 4, **group), **needs), [])
    assert says in said and bool(said) == bool(says)
