"""The near misses and siblings of the kubelet's recordings. Each changes one as a kubelet would have."""

from datetime import datetime, timedelta, timezone

import pytest

from tests.support.evidence import ago
from tests.support.recordings import Recorded
from webhook.why.known_failures import KNOWN_FAILURES


def container_of(recorded, part="containerStatuses"):
    return recorded.one("Pod")["status"][part][0]


def with_runs(restarts, last_run, up_for, age):
    """A container that runs again, after a run of so many seconds."""
    recorded = Recorded("collective-timeout")
    recorded.one("Pod")["metadata"]["creationTimestamp"] = ago(age)
    container = container_of(recorded)
    container["restartCount"], container["state"]["running"]["startedAt"] = restarts, ago(up_for)
    container["lastState"]["terminated"] |= {"startedAt": ago(up_for + last_run), "finishedAt": ago(up_for)}
    return recorded


DAY = 86400


@pytest.mark.parametrize(
    ("runs", "verdict"),
    [
        pytest.param((1, 5, 3, 20), "running", id="one restart, just now"),
        pytest.param((2, 5, 3, 40), "blocked", id="two in a row"),
        pytest.param((2, 500, 900, 1900), "running", id="it has outlived a run of eight minutes"),
        pytest.param((4, 5, 120, 400), "running", id="it has got past them"),
        pytest.param((3, 9 * DAY, 30, 30 * DAY), "running", id="now and then, over a month"),
        pytest.param((3, 1800, 600, 6200), "blocked", id="a timeout of half an hour"),
        pytest.param((3, 1800, 600, 30 * DAY), "running", id="one short run among long ones"),
    ],
)
def test_restarts_are_a_loop_only_while_they_go_on(runs, verdict):
    assert with_runs(*runs).why()[0] == verdict


def test_evictions_are_over_once_a_pod_outlasts_them():
    recorded = Recorded("disk-loop")
    recorded.one("Pod", "train-scpzg")["status"]["containerStatuses"][0]["state"]["running"]["startedAt"] = (
        ago(900)
    )
    assert recorded.why()[0] == "running"


def test_one_eviction_is_no_loop():
    recorded = Recorded("disk-loop")
    recorded.remove(recorded.one("Pod", "train-cnbn7"), recorded.one("Pod", "train-mm4xt"))
    assert recorded.why()[0] == "running"


def test_pods_that_are_evicted_side_by_side_are_no_loop():
    recorded = Recorded("disk-loop")
    for pod in recorded.all("Pod"):
        if pod["status"]["phase"] == "Failed":
            pod["metadata"]["creationTimestamp"] = ago(500)
    assert recorded.why()[0] == "running"


@pytest.mark.parametrize(
    ("variable", "verdict"),
    [
        ({"name": "WORLD_SIZE", "value": "4"}, "blocked"),
        ({"name": "MASTER_ADDR", "value": "train-0.train"}, "blocked"),
        ({"name": "MASTER_ADDR", "value": "localhost"}, "running"),
        ({"name": "SHARDS", "value": "4"}, "running"),
    ],
)
def test_a_lost_index_stops_only_pods_that_need_each_other(variable, verdict):
    recorded = Recorded("one-worker-lost")
    recorded.one("Job")["spec"]["template"]["spec"]["containers"][0]["env"] = [variable]
    assert recorded.why()[:2] == (verdict, ["worker-lost", "crash"])


def unready_for(seconds, log=""):
    recorded = Recorded("never-ready")
    recorded.one("Deployment")["status"]["conditions"] = []
    container_of(recorded)["state"]["running"]["startedAt"] = ago(seconds)
    for condition in recorded.one("Pod")["status"]["conditions"]:
        condition["lastTransitionTime"] = ago(seconds)
    recorded.logs = dict.fromkeys(recorded.logs, log)
    return recorded


def logged(age, *lines):
    return "".join(f"{ago(age)} {line}\n" for line in lines)


LOADING = "Loading checkpoint shards:  40%| 12/30", "Loading checkpoint shards:  43%| 13/30"


@pytest.mark.parametrize(
    ("seconds", "log", "verdict"),
    [
        pytest.param(120, (0,), "waiting", id="a slow start"),
        pytest.param(900, (5, *LOADING), "waiting", id="it is seen to load"),
        pytest.param(900, (700, "Using model weights format"), "unknown", id="a silent download"),
        pytest.param(3600, (3000, *LOADING), "blocked", id="it has stopped loading"),
        pytest.param(900, (700, "Application startup complete."), "blocked", id="it is up"),
        pytest.param(900, (5, "capturing graphs"), "unknown", id="it is busy with something"),
        pytest.param(3600, (5, "GET /health 404", "GET /health 404"), "blocked", id="it only answers"),
    ],
)
def test_time_and_the_log_tell_a_slow_start_from_a_wrong_probe(seconds, log, verdict):
    assert unready_for(seconds, logged(*log)).why()[0] == verdict


@pytest.mark.parametrize(
    ("log", "verdict"),
    [
        ((5, *LOADING), "waiting"),
        ((2000, *LOADING), "unknown"),
        ((5, *["waiting for 3 of 4"] * 2), "unknown"),
    ],
)
def test_an_init_container_may_take_long_while_it_gets_on(log, verdict):
    recorded = Recorded("server-as-init")
    recorded.logs = dict.fromkeys(recorded.logs, logged(*log))
    assert recorded.why()[0] == verdict


def test_a_pod_on_a_lost_node_waits_if_another_node_could_hold_it():
    recorded = Recorded("node-lost")
    spare = recorded.one("Node", "control-plane")
    spare["spec"], spare["status"]["allocatable"] = (
        {},
        recorded.one("Node", "node-1")["status"]["allocatable"],
    )
    assert recorded.why()[:2] == ("waiting", ["node-lost"])
    recorded.one("Pod")["spec"]["tolerations"] = [{"operator": "Exists"}]
    assert recorded.why()[:2] == ("blocked", ["node-lost"])


def test_a_node_that_was_deleted_is_named():
    recorded = Recorded("node-lost")
    recorded.remove(recorded.one("Node", "node-1"))
    assert 'node "node-1" is gone' in recorded.why()[2]


@pytest.mark.parametrize(("name", "verdict"), [("istio-proxy", "blocked"), ("uploader", "running")])
def test_a_container_may_outlive_the_first_unless_it_is_a_proxy(name, verdict):
    recorded = Recorded("healthy")
    status = recorded.one("Pod")["status"]
    [running] = status["containerStatuses"]
    done = running | {"ready": False, "state": {"terminated": {"exitCode": 0, "finishedAt": ago(200)}}}
    status["containerStatuses"] = [done, running | {"name": name}]
    status["conditions"] = [{"type": "Ready", "status": "False", "reason": "ContainersNotReady"}]
    assert recorded.why()[0] == verdict


# As the libraries print them.
LINES = {
    "CUDA out of memory": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.",
    "the wrong NVIDIA driver": "RuntimeError: The NVIDIA driver on your system is too old (found 11040).",
    "a build for other GPUs": "CUDA error: no kernel image is available for execution on the device",
    "no NVIDIA driver or GPU": "ImportError: libcuda.so.1: cannot open shared object file",
    "a faulty GPU": "RuntimeError: CUDA error: uncorrectable ECC error encountered",
    "a full /dev/shm": "ERROR: Unexpected bus error. This might be caused by insufficient shared memory",
    "a full disk": "OSError: [Errno 28] No space left on device",
    "a gated model": "OSError: You are trying to access a gated repo.",
    "a missing module": "[rank3]: ModuleNotFoundError: No module named 'flash_attn'",
    "an image for another CPU": "exec /usr/bin/python: exec format error",
    "a port that is in use": "torch.distributed.DistNetworkError: port: 29500, name: EADDRINUSE",
    "a peer that cannot be reached": "ssh: Could not resolve hostname train-worker-0.train",
    "an NCCL timeout": "[Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=7)",
    "a rendezvous timeout": "torch.distributed.DistStoreError: Timed out after 901 seconds",
    "a lost peer": "ncclRemoteError: A call failed possibly due to a network error",
}


def crashing_with(*lines):
    recorded = Recorded("no-gpu-visible")
    recorded.logs = dict.fromkeys(recorded.logs, logged(5, *lines))
    return recorded


@pytest.mark.parametrize("known", KNOWN_FAILURES, ids=lambda known: known.name)
def test_a_known_failure_is_named_though_a_summary_follows_it(known):
    words = crashing_with(LINES[known.name], *["  rank : 0 (local_rank: 0)"] * 40).why()[2]
    assert f"fails with {known.name}; {known.advice}" in words
    assert LINES[known.name] in words


@pytest.mark.parametrize(
    "line",
    [
        "UserWarning: CUDA initialization: Found no NVIDIA driver on your system.",
        "WARNING 01-01 _custom_ops.py:19] Failed to import from vllm._C: No module named 'vllm._C'",
        "E cuda_driver.cc:328] failed call to cuInit: no CUDA-capable device is detected",
        "NCCL INFO NCCL_IB_TIMEOUT set by environment to 22.",
        "Could not load dynamic library 'libcuda.so.1'; dlerror: libcuda.so.1: cannot open shared object",
    ],
)
def test_what_a_program_goes_on_after_is_not_the_cause(line):
    assert "exits with status 1;" in crashing_with(line, "KeyError: 'lr'").why()[2]


def test_an_error_that_was_caught_long_before_is_not_the_cause():
    lines = LINES["a missing module"], *[f"step {n}" for n in range(200)], "KeyError: 'lr'"
    assert "exits with status 1;" in crashing_with(*lines).why()[2]


def test_a_nodes_clock_may_be_in_another_zone():
    moment = datetime.now(timezone(timedelta(hours=8))) - timedelta(seconds=700)
    assert (
        unready_for(900, "".join(f"{moment.isoformat()} {line}\n" for line in ("41%", "42%"))).why()[0]
        == "blocked"
    )


def test_a_log_stays_text_and_stays_short():
    text = crashing_with(*["x" * 100_000] * 20, "\x1b[31mred\x1b[0m \x1b]0;title\x07 \u202e").text()
    assert "| red \\x1b]0;title\\x07 \\u202e" in text
    assert len(text) < 5000


def test_the_pod_that_failed_first_is_shown_and_not_those_that_lost_it():
    recorded = Recorded("one-worker-lost")
    del recorded.one("Job")["status"]["failedIndexes"]
    for pod in recorded.all("Pod"):
        if pod["status"]["phase"] == "Running":
            ended = {"exitCode": 1, "reason": "Error", "startedAt": ago(200), "finishedAt": ago(195)}
            state = {"waiting": {"reason": "CrashLoopBackOff"}}
            pod["status"]["containerStatuses"][0] |= {
                "ready": False,
                "state": state,
                "lastState": {"terminated": ended},
            }
            recorded.logs[f"{pod['metadata']['name']} -c train --previous"] = LINES["a lost peer"]
    verdict, _, words = recorded.why()
    assert (verdict, "shard-2.bin" in words, "ncclRemoteError" in words) == ("blocked", True, False)


@pytest.mark.parametrize(
    ("spec", "status", "expected"),
    [
        (
            {"submissionMode": "InteractiveMode"},
            {"jobDeploymentStatus": "Waiting"},
            ("blocked", ["not-submitted"]),
        ),
        ({}, {"jobDeploymentStatus": "Initializing"}, ("unknown", ["operator-disagrees"])),
        ({}, {"jobStatus": "PENDING"}, ("unknown", ["starting"])),
    ],
)
def test_ready_pods_are_not_enough_while_the_operator_disagrees(spec, status, expected):
    recorded = Recorded("rayjob-running")
    recorded.one("RayJob")["spec"] |= spec
    recorded.one("RayJob")["status"] |= {"jobStatus": ""} | status
    assert recorded.why()[:2] == expected
