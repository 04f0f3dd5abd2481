"""Launchers against the GPUs, slots and nodes that their pods have."""

import pytest

from tests.support import builders as b
from tests.support import devices as d
from tests.support.queues import judged, verdict, words

MISMATCH, SHM = ["warn launcher-mismatch"], ["warn shared-memory"]
TORCHRUN = "torchrun --nproc-per-node"


def running(script, gpus=2, env=None, name="main", **spec):
    command = script if isinstance(script, list) else ["/bin/bash", "-euo", "pipefail", "-lc", "--", script]
    variables = [
        {"name": key} | (value if isinstance(value, dict) else {"value": value})
        for key, value in (env or {}).items()
    ]
    main = b.container(name, limits={b.GPU: gpus} if gpus else None, command=command, env=variables)
    return b.template(main, **{"hostIPC": True} | spec)


@pytest.mark.parametrize(
    "script",
    [
        f"{TORCHRUN} {{}} train.py",
        "python3 -u -m torch.distributed.run --standalone --nproc_per_node={} train.py --nproc_per_node=9",
        "PET_NPROC_PER_NODE={} exec /usr/bin/torchrun train.py",
        f"pip install x # it's {TORCHRUN} 9\nexport N={{}}; cd /w && "
        'torchrun \\\n --nproc "$N" t.py 2>&1 | tee log',
        f"cat <<'EOF' > run.sh\n{TORCHRUN} 9 it's.py\nEOF\nN={{}}\n"
        f"{TORCHRUN}=${{{{N:-1}}}} --node-rank $(hostname | cut -d- -f2) t.py",
        f"if true; then echo 'a;\nb'; fi; source bin/activate; {TORCHRUN} {{}} --rdzv-endpoint $HOST:1 t.py",
        "accelerate launch --multi_gpu --num_processes {} train.py",
        "accelerate launch --num_machines 1 --num_processes={} --config_file a.yaml train.py",
        "deepspeed --num_gpus {} train.py --num_gpus 9",
        "mpirun --allow-run-as-root -mca btl ^openib -np {} python train.py -n 9",
        "vllm serve $MODEL --trust-remote-code -tp {}",
        "python -m vllm.entrypoints.openai.api_server --model $MODEL --pipeline_parallel_size={}",
        "vllm serve m --data-parallel-size {}",
        "vllm serve m -dp 9 -dpl {}",
        "python3 -m sglang.launch_server --tp {}",
        "python3 -m sglang.launch_server --tp-size {} --dp-size 2 --enable-dp-attention",
        "ray start --head --num-gpus={} --block",
        "horovodrun --gloo -np {} python t.py -np 9",
        "python3 -m dynamo.vllm --model m --tensor-parallel-size {}",
        "python3 -u -W ignore -m dynamo.sglang --model-path m --tp {}",
        "python3 -m dynamo.trtllm --pipeline-parallel-size {}",
        "DYN_TRTLLM_TENSOR_PARALLEL_SIZE={} python3 -m dynamo.trtllm",
        "trtllm-serve m --tp_size {}",
        "NUM_SHARD=9 text-generation-launcher --num-shard {}",
        "export NUM_SHARD={}; text-generation-launcher --model-id $MODEL",
        f"timeout -k 5 2h conda run -n ml --no-capture-output {TORCHRUN} {{}} t.py",
        f"export N={{}}; bash -c '{TORCHRUN} $N t.py'",
        "bash -c 'exec vllm serve \"$@\"' -- m -tp {}",
        'CMD="vllm serve m -tp {}"; exec $CMD',
        'CMD="vllm serve m -tp {}"; eval "$CMD"',
        'N=""; EXTRA=""; vllm serve m -tp ${{N:-{}}} $EXTRA',
        "N={}; source .venv/bin/activate; for i in 1 2; do sleep $i; done; vllm serve m -tp $N",
        "if [ $A ]; then vllm serve -tp 8; elif [ $B ]; then vllm serve -tp {}; else vllm serve -tp 4; fi",
    ],
)
def test_three_on_two_gpus_is_one_too_many(script):
    assert [verdict(b.job(running(script.format(count))), []) for count in (2, 3)] == [[], MISMATCH]


@pytest.mark.parametrize(
    "script",
    [
        f"{TORCHRUN} $GPUS t.py",
        f"{TORCHRUN} ${{GPUS:-8}} t.py",
        f"{TORCHRUN} auto t.py",
        f"{TORCHRUN} 8 $EXTRA_ARGS t.py",
        f"N=8; N=$(nvidia-smi -L | wc -l); {TORCHRUN} $N t.py",
        f"N=8; . ./env.sh; {TORCHRUN} $N t.py",
        f'N=2; [ -n "$BIG" ] && N=8; {TORCHRUN} $N t.py',
        f"N=8 true; {TORCHRUN} $N t.py",
        f"if [ $BIG ]; then {TORCHRUN} 8 t.py; fi",
        f"big() {{ {TORCHRUN} 8 t.py; }}",
        f"echo {TORCHRUN} 8 t.py",
        f"echo 'unclosed; {TORCHRUN} 8 t.py",
        f"ssh other {TORCHRUN} 8 t.py",
        "accelerate launch --cpu --num_processes 8 t.py",
        "accelerate launch --config_file many.yaml --num_processes 8 t.py",
        "accelerate launch --num_machines 4 --num_processes 8 t.py",
        "mpirun -np 8 --hostfile hosts python t.py",
        "vllm serve m -tp 4 --distributed-executor-backend ray",
        "ray start --head; vllm serve m -tp 4",
        "vllm serve m -tp 4 --nnodes 2",
        "vllm serve m -tp 4 --config serve.yaml",
        "vllm serve m -tp 4 --enforce-eager $VLLM_ARGS",
        "vllm serve m -tp 2 -dp 4 --data-parallel-rank 1",
        "vllm bench serve -tp 4",
        "/ray_init.sh leader; vllm serve m -tp 4",
        "vllm serve $MODEL $MULTINODE -tp 4",
        "python3 -m sglang.launch_server --tp 4 --trust-remote-code $DIST",
        "TP=2; nvidia-smi -L | grep -q A10G && TP=8; vllm serve m -tp $TP",
        "N=2; ( N=8; echo $N ); vllm serve m -tp $N",
        "mpirun -np 8 lmp -sf gpu",
        "mpirun -np $NP -x PATH nccl_perf -n 100",
        "mpirun --allow-run-as-root /opt/nccl-tests/all_reduce_perf -n 100",
        "python3 -m sglang.launch_server --tp 4 --nnodes 2",
        "python3 -m dynamo.trtllm --tensor-parallel-size 4 --extra-engine-args engine.yaml",
        "python3 -m dynamo.frontend --tensor-parallel-size 4",
        "python3 wrapper.py -m dynamo.vllm --tensor-parallel-size 4",
        "NUM_SHARD=4; text-generation-launcher",
        "text-generation-launcher --sharded true",
        "horovodrun -np 8 -H a:4,b:4 python t.py",
        f"N=8; bash -c '{TORCHRUN} $N t.py'",
        f"N=8; read N < /etc/gpus; {TORCHRUN} $N t.py",
        f"N=8; for N in 1 2; do true; done; {TORCHRUN} $N t.py",
        f"bash -c 'shift; {TORCHRUN} $1 t.py' -- 8 2",
        "bash -c 'vllm serve m -tp 4 \"${@}\"' -- --nnodes 2",
        'ARGS=(--nnodes 2); vllm serve m -tp 4 "${ARGS[@]}"',
        "if [ $A ]; then vllm serve m -tp 8; else vllm serve m -tp 2; fi",
        "if [ $A ]; then vllm serve m -tp 8; elif [ $B ]; then vllm serve m -tp 4; fi",
        "if [ $A ]; then vllm serve m -tp 8; elif [ $B ]; then true; else vllm serve m -tp 4; fi",
        "if [ $A ]; then vllm serve m -tp 8; else [ $B ] && vllm serve m -tp 4; fi",
        "if [ $A ]; then true; else if [ $B ]; then vllm serve -tp 8; else vllm serve -tp 4; fi; fi",
        "python3 -m sglang.launch_server --tp 4 --nnodes $LWS_GROUP_SIZE",
    ],
)
def test_nothing_is_said_of_what_may_be_right(script):
    assert verdict(b.job(running(script)), []) == []


def test_values_from_the_environment():
    command = ["torchrun", "--nproc-per-node=$(N)", "t.py"]
    assert "--nproc-per-node 4" in words(b.pod(running(command, env={"M": "4", "N": "$(M)"})), [])
    assert verdict(b.pod(running(command, env={"N": {"valueFrom": {}}})), []) == []
    assert verdict(b.pod(running(command, env={"N": "2", "PET_NPROC_PER_NODE": "4"})), []) == []


def test_vllms_own_image_needs_no_command():
    def served_by(image):
        return b.deployment(b.template(b.container(limits={b.GPU: 1}, image=image, args=["-tp", "4"])))

    assert (verdict(served_by("vllm/vllm-openai:v1"), []), verdict(served_by("mine"), [])) == (MISMATCH, [])


def test_gpus_count_however_they_are_asked_for():
    def told(count, **fields):
        return b.container(command=["vllm", "serve", "-tp", str(count)], **fields)

    cluster = [d.claim_template(d.ask(2)), d.claim_template(d.ask("all"), name="all")]
    ways = [
        lambda count: d.claiming("gpus", main=told(count), hostIPC=True),
        lambda count: b.template(told(count, limits={"volcano.sh/vgpu-number": 2}), hostIPC=True),
        lambda count: b.template(
            told(count), metadata={"annotations": {"gpu-fraction": "0.5", "gpu-fraction-num-devices": "2"}}
        ),
    ]
    for way in ways:
        assert [verdict(b.pod(way(count)), cluster, view={}) for count in (2, 3)] == [[], MISMATCH]
    unknown = [
        d.claiming("all", main=told(9)),
        b.template(told(9)),
        b.template(told(9, limits={"google.com/tpu": 4})),
        b.template(told(9, limits={b.GPU: 1}, securityContext={"privileged": True})),
    ]
    assert [verdict(b.pod(each), cluster, view={}) for each in unknown] == [[]] * 4


def nodes(count):
    return running(f"torchrun --nnodes {count} t.py")


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        (b.kubeflow("PyTorchJob", {"Master": (1, nodes(3)), "Worker": (2, nodes(3))}), []),
        (b.kubeflow("PyTorchJob", {"Worker": (2, nodes(3))}), MISMATCH),
        (b.kubeflow("PyTorchJob", {"Worker": (2, nodes("2:8"))}), []),
        (
            b.kubeflow(
                "PyTorchJob", {"Worker": (2, nodes(3))}, elasticPolicy={"maxReplicas": 4, "metrics": [{}]}
            ),
            [],
        ),
        (b.kubeflow("PyTorchJob", {"Worker": (2, nodes(2))}, nprocPerNode="4"), MISMATCH),
        (b.job(nodes(4), parallelism=1, completions=4, completionMode="Indexed"), MISMATCH),
        (b.job(nodes(4), parallelism=2), MISMATCH),
        (b.job(nodes(4), parallelism=3), []),
        (b.pod(nodes(4)), []),
        (b.leader_worker_set(2, running("vllm serve -tp 2 -pp 2 --distributed-executor-backend=ray")), []),
        (
            b.leader_worker_set(2, running("ray start"), running("ray start --head; vllm serve -tp 8")),
            MISMATCH,
        ),
        (b.leader_worker_set(2, running("python -m sglang.launch_server --tp 8 --nnodes 4")), MISMATCH),
    ],
)
def test_across_pods(obj, expected):
    assert verdict(obj, []) == expected


@pytest.mark.parametrize(
    ("flags", "spec", "says"),
    [
        ("-np 4", {"slotsPerWorker": 2}, ""),
        ("-np 4", {}, "slots for 2"),
        ("-np 3", {"runLauncherAsWorker": True}, ""),
        ("-np 4 --oversubscribe", {}, ""),
        ("-np 4", {"mpiImplementation": "Intel"}, ""),
        ("-np 8", {"slotsPerWorker": 4}, "have 4 GPUs"),
    ],
)
def test_mpirun_and_its_slots(flags, spec, says):
    roles = {"Launcher": (1, running(f"mpirun {flags} python t.py", gpus=0)), "Worker": (2, running("sshd"))}
    said = words(b.kubeflow("MPIJob", roles, **spec), [])
    assert says in said and bool(said) == bool(says)


@pytest.mark.parametrize(
    ("told", "gpus", "expected"), [("2", 2, []), ("0", 2, []), ("4", 2, MISMATCH), ("4", 0, [])]
)
def test_rays_start_parameters(told, gpus, expected):
    workers = b.ray_group(b.sized(gpu=gpus), rayStartParams={"num-gpus": told})
    assert verdict(b.ray_cluster(b.template(), workers), []) == expected


def test_a_train_job_gives_its_runtime_a_command_and_mounts():
    node = b.replicated("node", b.template(b.container("node")), metadata=b.TRAINER)
    job = b.train_job(command=["torchrun", "t.py"], numProcPerNode=4, resourcesPerNode={"limits": {b.GPU: 2}})
    runtime = b.training_runtime(node, torch={})
    assert verdict(job, [runtime]) == MISMATCH + SHM
    mounts = [{"name": "node", "volumeMounts": [{"name": "shm", "mountPath": "/dev/shm"}]}]
    pod = {"containers": mounts, "volumes": [{"name": "shm", "emptyDir": {}}]}
    job["spec"]["podTemplateOverrides"] = [{"targetJobs": [{"name": "node"}], "spec": pod}]
    assert verdict(job, [runtime]) == MISMATCH


def bare(script, **more):
    return running(script, hostIPC=False, **more)


def mpi(program):
    return b.kubeflow(
        "MPIJob", {"Launcher": (1, bare(f"mpirun {program}", gpus=0)), "Worker": (2, bare("sshd"))}
    )


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        (b.job(bare(f"{TORCHRUN} 2 t.py")), SHM),
        (b.job(bare(f"{TORCHRUN} gpu t.py", gpus=1)), []),
        (b.job(bare("torchrun t.py")), []),
        (b.job(bare("python t.py")), []),
        (b.job(bare(f"{TORCHRUN} 2 t.py", env={"NCCL_SHM_DISABLE": "1"})), []),
        (b.deployment(bare("vllm serve -tp 2")), SHM),
        (b.kubeflow("PyTorchJob", {"Worker": (1, bare("python t.py"))}), SHM),
        (b.ray_cluster(bare("vllm serve -tp 2")), []),
        (mpi("python t.py"), SHM),
        (mpi("nvbandwidth"), []),
    ],
)
def test_shared_memory(obj, expected):
    assert verdict(obj, []) == expected


@pytest.mark.parametrize(
    "filler",
    [
        "echo a b\n",
        "a;",
        "N=$N$N\n",
        "${",
        "$(",
        "'",
        "<<A\n",
        "x",
        "if ",
        f"{TORCHRUN} 2 t.py\n",
        "$(N)",
        "B=" + "$N" * 70 + "\n",
        'B="' + "${" * 8000 + '"\n',
    ],
)
def test_a_script_of_a_megabyte_is_read(filler):
    """Each would take minutes if the cost were quadratic."""
    script = f"{TORCHRUN} 3 t.py\n{filler * (2**20 // len(filler))}\n{TORCHRUN} 2 t.py"
    assert [finding.rule for finding in judged(b.job(running(script, env={"N": "n" * 200})), [])] == [
        "launcher-mismatch"
    ]


@pytest.mark.parametrize(("size", "expected"), [(131_000, ["launcher-mismatch"]), (131_072, [])])
def test_a_script_is_read_up_to_a_statement_that_linux_would_not_take(size, expected):
    script = f"echo {TORCHRUN}\n{'x' * size}\n{TORCHRUN} 3 t.py"
    assert [finding.rule for finding in judged(b.job(running(script)), [])] == expected


def test_an_mpi_job_that_does_not_show_its_program_is_not_told_of_shared_memory():
    roles = {"Launcher": (1, b.sized(cpu=1)), "Worker": (2, b.sized(gpu=8))}
    assert words(b.kubeflow("MPIJob", roles), []) == ""
    assert "/dev/shm" in words(b.kubeflow("PyTorchJob", {"Worker": roles["Worker"]}), [])
