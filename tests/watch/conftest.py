import pytest

from tests.support.watching import Cluster


@pytest.fixture
def watch(monkeypatch):
    """Gives a cluster of these objects, on which the watcher has yet to run."""
    return lambda *objects, **more: Cluster(monkeypatch, objects, **more)
