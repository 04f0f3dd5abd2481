"""The live view, on a cluster that loses its API server, its permissions and muster's worker."""

import json
import os
import signal
import threading
import time
from contextlib import closing

import pytest

from tests.support import builders as b
from tests.support.admitting import figures
from tests.support.commands import fetch, worker_of
from tests.support.kube import Namespace, eventually, token_config
from webhook.cluster.live import LiveView
from webhook.cluster.mirror import Mirror, State
from webhook.sandbox import cluster, crds
from webhook.sandbox.webhook import LocalWebhook
from webhook.settings import DEFAULTS
from webhook.view.source import Source, by_name

GPUS = b.sized(gpu=2)
GANG = b.kubeflow("PyTorchJob", {"Master": (1, GPUS), "Worker": (3, GPUS)})
STAND_INS = {crd["spec"]["names"]["kind"]: crd for crd in crds.with_stand_ins([], DEFAULTS)}


@pytest.fixture(scope="module")
def server(bare):
    crds.install(bare, [STAND_INS["PyTorchJob"], STAND_INS["TrainJob"]])
    return cluster.install_webhook(bare)


def allow_gpus(ns, count):
    ns.apply(b.quota({f"requests.{b.GPU}": str(count)}, name="gpus"))


def test_a_quota_takes_effect_without_a_restart_even_of_the_api_server(bare, server):
    ns = Namespace(bare)
    allow_gpus(ns, 6)
    denial = eventually(lambda: ns.denial(GANG))
    assert 'needs 8 nvidia.com/gpu at once, but ResourceQuota "gpus" allows 6' in denial
    assert not ns.denial(b.job(GPUS, parallelism=4))
    allow_gpus(ns, 8)
    eventually(lambda: not ns.denial(GANG))
    allow_gpus(ns, 7)
    eventually(lambda: "allows 7" in ns.denial(GANG))

    def is_only_warned():
        answer = fetch(server, "/mutate", b.review(b.with_metadata(GANG, namespace=ns.name)))[1]
        return b"allows 7" in answer and b'"allowed":true' in answer

    bare.processes["kube-apiserver"].kill()
    eventually(lambda: b'source="resourcequotas",state="stale"' in fetch(server, "/metrics")[1])
    assert is_only_warned()
    killed = worker_of(server.process)
    os.kill(killed, signal.SIGKILL)
    eventually(lambda: worker_of(server.process) != killed)
    assert is_only_warned()
    assert server.is_ready()

    bare.start_api_server()
    eventually(lambda: "allows 7" in ns.denial(GANG))
    allow_gpus(ns, 8)
    eventually(lambda: not ns.denial(GANG))


def test_a_worker_that_was_paused_does_not_deny_on_what_it_knew_before(bare, server):
    ns, worker = Namespace(bare), worker_of(server.process)
    review = json.dumps(b.review(b.with_metadata(GANG, namespace=ns.name)))
    for raised, is_allowed in ((8, True), (7, False)):
        allow_gpus(ns, 6)
        eventually(lambda: "allows 6" in ns.denial(GANG))
        with closing(server.connection()) as connection:
            connection.connect()
            os.kill(worker, signal.SIGSTOP)
            try:
                connection.request("POST", "/validate", review)
                allow_gpus(ns, raised)
                # A pause that is shorter than any watch's usual lag goes unnoticed.
                time.sleep(1)
            finally:
                os.kill(worker, signal.SIGCONT)
            response = json.load(connection.getresponse())["response"]
        assert "allows 6" not in response.get("status", {}).get("message", "")
        eventually(lambda is_allowed=is_allowed: bool(ns.denial(GANG)) != is_allowed)


def test_a_crd_that_is_installed_later_is_picked_up(bare, server):
    ns = Namespace(bare)
    assert "muster.dev/incomplete" in ns.create(b.train_job(), dry_run=True)["metadata"]["annotations"]
    crds.install(bare, [STAND_INS["ClusterTrainingRuntime"]])
    ns.apply(b.training_runtime(b.replicated("node", b.sized("node", cpu=2), metadata=b.TRAINER), numNodes=3))
    eventually(lambda: figures(ns.create(b.train_job(), dry_run=True)) == (3, {"cpu": "6"}))


def test_a_source_is_read_at_whichever_of_its_versions_is_served(bare, tmp_path):
    pools = Source(
        "example.com",
        ("v2", "v1"),
        "Pool",
        "pools",
        keep=lambda obj: obj["apiVersion"],
        build=by_name,
        fields=("apiVersion",),
    )
    live, stop = LiveView(bare.api, tmp_path, sources=[pools]), threading.Event()
    live.start(stop)
    try:
        eventually(lambda: live.synced)
        assert live.mirrors[pools].state is State.ABSENT
        crd = crds.stand_in("example.com", ("v1",), "Pool", "pools", False)
        crds.install(bare, [crd])
        pool = {"apiVersion": "example.com/v1", "kind": "Pool", "metadata": {"name": "a"}}
        bare.api.request("POST", "/apis/example.com/v1/pools", pool)
        eventually(lambda: live.view[pools] == {"a": "example.com/v1"})

        [old] = crd["spec"]["versions"]
        versions = [old | {"served": False}, old | {"name": "v2", "storage": False}]
        path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/pools.example.com"
        bare.api.merge(path, {"spec": {"versions": versions}})
        eventually(lambda: live.view[pools] == {"a": "example.com/v2"})
    finally:
        stop.set()


def test_a_forbidden_source_stands_down_once_and_the_rest_go_on(bare, tmp_path):
    ns = Namespace(bare)
    allow_gpus(ns, 6)
    ns.kubectl("create", "clusterrole", ns.name, "--verb=list,watch", "--resource=resourcequotas")
    ns.kubectl(
        "create",
        "clusterrolebinding",
        ns.name,
        f"--clusterrole={ns.name}",
        f"--serviceaccount={ns.name}:default",
    )
    limited = LocalWebhook(tmp_path, env={"KUBECONFIG": str(token_config(bare, ns.name, "default"))})
    try:
        limited.process.wait_until(limited.is_ready)
        review = b.review(
            b.with_metadata(b.annotated(b.job(b.sized(cpu=999, gpu=8)), gang="true"), namespace=ns.name)
        )
        answer = eventually(
            lambda: b"gang-over-quota" in (body := fetch(limited, "/mutate", review)[1]) and body
        )
        assert b"no-node-fits" not in answer
        assert b'source="nodes",state="forbidden"' in fetch(limited, "/metrics")[1]
        ns.kubectl(
            "patch",
            "clusterrole",
            ns.name,
            "--type=json",
            '-p=[{"op":"add","path":"/rules/0/resources/-","value":"nodes"}]',
        )
        eventually(lambda: b"no-node-fits" in fetch(limited, "/mutate", review)[1])
        assert limited.process.log.read_text().count("/api/v1/nodes is forbidden") == 1
    finally:
        limited.process.kill()


def test_a_mirror_lists_in_pages_and_again_when_its_version_is_gone(bare):
    ns, stop = Namespace(bare), threading.Event()
    for number in range(250):
        ns.create(b.quota({"pods": "1"}, name=f"q{number}"))
    # The API server's cache knows nothing from before its own start, so this watch gets 410 Gone.
    bare.processes["kube-apiserver"].kill()
    bare.start_api_server()
    mirror = Mirror(bare.api, ns.collection(b.quota({})), lambda obj: True, lambda key: None)
    mirror._version = "1"
    mirror.start(stop)
    try:
        eventually(lambda: mirror.state is not State.STARTING)
        assert (mirror.state, len(mirror.items)) == (State.CURRENT, 250)
    finally:
        stop.set()
