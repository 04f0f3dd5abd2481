"""Real control planes, started once each."""

from contextlib import ExitStack, contextmanager
from functools import cache

import pytest

from tests.support import builders as b
from tests.support import schemas
from tests.support.chart import Release
from tests.support.kube import Namespace, eventually
from tests.support.paths import ROOT, SHARED
from webhook.sandbox import cluster, crds
from webhook.settings import DEFAULTS


@contextmanager
def sandbox(version, given, config=None):
    with cluster.control_plane(version, crds.with_stand_ins(given, DEFAULTS)) as plane:
        cluster.install_webhook(plane, config)
        yield plane


@pytest.fixture(scope="session")
def operator_crds():
    """The operators' own CRDs. Without them it has ours, and the summary counts the tests that got those."""
    folder = SHARED / "crds"
    if not folder.is_dir():
        return {"current": schemas.CURRENT, "older": schemas.OLDER, "more": []}
    # No operator is there to convert between versions.
    unconverted = {"conversion": {"strategy": "None"}}
    more = [crd | {"spec": crd["spec"] | unconverted} for crd in crds.read(folder / "more")]
    return {"current": crds.read(folder), "older": crds.read(folder / "older"), "more": more}


@pytest.fixture(scope="session")
def planes(tmp_path_factory, operator_crds):
    """A cluster with muster, by version. 1.33 has the older CRDs, and 1.31 the stand-ins."""
    config = tmp_path_factory.mktemp("settings") / "config.yaml"
    config.write_text("podGroups: true\n")
    definitions = {"1.34": operator_crds["current"], "1.33": operator_crds["older"], "1.31": []}
    with ExitStack() as stack:
        yield cache(lambda version: stack.enter_context(sandbox(version, definitions[version], config)))


@pytest.fixture
def ns(planes):
    return Namespace(planes("1.34"))


@pytest.fixture(params=["1.33", "1.34"])
def each(request, planes):
    """A namespace on a server that drops a pod-level block, and on one that honours it."""
    return Namespace(planes(request.param))


@pytest.fixture(scope="module")
def bare():
    """A cluster with no muster and no CRDs, which a module may break."""
    with cluster.control_plane("1.34") as plane:
        yield plane


@pytest.fixture(scope="session")
def podgroup_crds(planes):
    """Waits until muster has seen both PodGroup CRDs on the 1.34 cluster."""
    ns = Namespace(planes("1.34"))
    for scheduler in ("volcano", "scheduler-plugins-scheduler"):
        obj = b.gang_of_jobs(b.replicated("a", b.template(schedulerName=scheduler)))
        eventually(
            lambda obj=obj: "muster.dev/wired" in ns.create(obj, dry_run=True)["metadata"]["annotations"]
        )


@pytest.fixture
def install(bare, tmp_path):
    """Installs the chart on the bare cluster, until the end of the test."""
    releases = []

    def release(values=None, version=4, ns=None, source=ROOT):
        releases.append(Release(ns or Namespace(bare), tmp_path, values, version, source))
        return releases[-1]

    yield release
    for installed in releases:
        installed.uninstall()
