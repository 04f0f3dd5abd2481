"""A replica whose buffer others have filled, behind a real API server."""

from contextlib import ExitStack, closing, contextmanager

from tests.support import builders as b
from tests.support.admitting import figures
from tests.support.commands import call
from tests.support.kube import Namespace
from webhook.sandbox import cluster, crds
from webhook.server.connection import MAX_BODY
from webhook.settings import DEFAULTS


@contextmanager
def crowded(server):
    with ExitStack() as stack:
        other = stack.enter_context(closing(server.connection()))
        for _ in range(8):
            stalled = stack.enter_context(closing(server.connection()))
            stalled.request("POST", "/mutate", b" " * (MAX_BODY - 1), {"Content-Length": MAX_BODY})
            # Connections are read in turns, so this is enough for the whole body.
            assert {call(other, "/healthz")[0] for _ in range(100)} == {200}
        yield


def file(replicas):
    pods = b.template(b.container(args=["x" * 200_000]), resources={"limits": {b.GPU: "1"}})
    return b.ray_cluster(b.template(), b.ray_group(pods, replicas, numOfHosts=1))


def test_an_update_is_admitted_and_warned_and_the_next_apply_has_its_gpu(bare):
    stand_ins = crds.with_stand_ins([], DEFAULTS)
    crds.install(bare, [crd for crd in stand_ins if crd["spec"]["names"]["kind"] == "RayCluster"])
    server, ns = cluster.install_webhook(bare), Namespace(bare)
    first = ns.apply(file(2), "--server-side")
    with crowded(server):
        stored = ns.apply(file(3), "--server-side")
    assert "ran out of room" in ns.warnings[0]
    assert "may undo earlier repairs" in ns.warnings[1]
    assert stored["metadata"]["annotations"].keys() == {"muster.dev/repairs", "muster.dev/moved"}

    stored = ns.apply(file(3), "--server-side")
    assert figures(stored)[1][b.GPU] == "3"
    assert stored["spec"]["workerGroupSpecs"] == [first["spec"]["workerGroupSpecs"][0] | {"replicas": 3}]
