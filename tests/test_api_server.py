"""One pass from the chart to a stored Job, through a real API server. tests/cluster has the rest."""

import pytest

from tests.support import builders as b
from tests.support.admitting import figures, main_resources
from tests.support.chart import Release
from tests.support.kube import Namespace, eventually
from webhook.sandbox import cluster

TINY = b.job(b.sized(memory="512m"))
MISPLACED = b.job(
    b.template(b.container(requests={"cpu": 3}), resources={"limits": {b.GPU: 1}}), parallelism=2
)


@pytest.fixture(scope="module")
def plane(tmp_path_factory):
    with cluster.control_plane("1.34") as plane:
        release = Release(Namespace(plane), tmp_path_factory.mktemp("pods"))
        try:
            release.start()
            ns = Namespace(plane)
            eventually(lambda: "annotations" in ns.create(b.job(b.template()), dry_run=True)["metadata"])
            yield plane
        finally:
            release.uninstall()


@pytest.fixture
def ns(plane):
    return Namespace(plane)


def test_a_dry_run_shows_the_repair_and_stores_nothing(ns):
    shown = ns.apply(MISPLACED, "--dry-run=server")
    assert main_resources(shown)["limits"] == {b.GPU: "1"}
    assert ["[pod-level-resources]" in warning for warning in ns.warnings] == [True]
    assert ns.get(MISPLACED) is None


def test_a_repaired_job_is_sized_gets_gpu_nodes_and_can_be_applied_again(ns):
    stored = ns.apply(MISPLACED)
    assert figures(stored) == (2, {"cpu": "6", b.GPU: "2"})
    assert {pod["spec"]["nodeName"] for pod in ns.pods(2, bound=True)} <= {"gpu-1", "gpu-2"}
    assert ns.apply(MISPLACED)["spec"] == stored["spec"]


def test_a_job_that_could_never_start_is_denied(ns):
    assert "denied the request: [tiny-memory]" in ns.run("apply", obj=TINY).stderr
    assert ns.get(TINY) is None


def test_a_gang_is_denied_for_a_quota_that_the_chart_lets_muster_read(ns):
    ns.add_quota(b.quota({f"requests.{b.GPU}": "1"}))
    job = b.annotated(MISPLACED, gang="true")
    assert "[gang-over-quota]" in eventually(lambda: ns.denial(job))
