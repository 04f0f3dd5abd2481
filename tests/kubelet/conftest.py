"""One node for the whole run, with every case planted on it at the start."""

import os
import time
from types import SimpleNamespace

import pytest

from tests.kubelet import node
from tests.support.kube import Namespace

# The slowest case takes about a minute and a half on an idle machine.
SECONDS_TO_COME_ABOUT = 420


@pytest.fixture(scope="session")
def plane(tmp_path_factory):
    if "NODE_PROGRAMS" not in os.environ:
        pytest.skip("a kubelet is started only by `make test-kubelet`")
    started = node.start(tmp_path_factory.mktemp("node"))
    yield started
    started.stop()


@pytest.fixture(scope="session", autouse=True)
def planted(request, plane):
    """The cases of the selected tests. They go through their back-offs while the chart is tested."""
    parameters = [item.callspec.params for item in request.session.items if hasattr(item, "callspec")]
    namespaces = {}
    for case in (each["case"] for each in parameters):
        ns = namespaces[case.name] = Namespace(plane, case.name)
        for obj in case.beside:
            ns.kubectl("create", obj=obj)
        ns.create(case.workload)
    return SimpleNamespace(namespaces=namespaces, deadline=time.monotonic() + SECONDS_TO_COME_ABOUT)
