"""`BreaksRule`."""

from datetime import date

from tests.support import builders as b
from tests.support import house as h
from tests.support.evidence import stored
from tests.support.watching import Cluster
from webhook import settings
from webhook.house import exceptions

GAUGE = "workloads_breaking_rules"


def deployment(replicas, **metadata):
    return b.with_metadata(stored(h.of_every_kind(replicas)["Deployment"]), **metadata)


def watching(monkeypatch, objects, **config):
    cluster = Cluster(monkeypatch, objects)
    cluster.restart(settings=settings.parse(h.CONFIG | config))
    return cluster


def breaches(cluster):
    return [each for each in cluster.told() if each.startswith("BreaksRule")]


def test_what_grows_later_is_told_once_and_counted_while_it_lasts(monkeypatch):
    cluster = watching(monkeypatch, [deployment(1), deployment(4, namespace="kube-system")]).run(30)
    assert (breaches(cluster), cluster.metric(GAUGE)) == ([], {})
    for replicas in (4, 5):
        cluster.put(deployment(replicas))
        assert breaches(cluster.run(30)) == ["BreaksRule [big-jobs-queue]"]
        assert list(cluster.metric(GAUGE).values()) == [1]
    cluster.put(deployment(2))
    assert cluster.run(30).metric(GAUGE) == {}


def test_the_end_of_an_exception_is_noticed(monkeypatch):
    idle = stored(b.job(h.EIGHT, parallelism=4, suspend=True))
    granted = {"rule": "big-jobs-queue", "namespace": idle["metadata"]["namespace"], "until": "2027-02-01"}
    monkeypatch.setattr(exceptions, "today", lambda: date(2027, 2, 1))
    cluster = watching(monkeypatch, [idle], exceptions=[granted | {"reason": "Paper"}])
    assert breaches(cluster.run(30)) == []
    monkeypatch.setattr(exceptions, "today", lambda: date(2027, 2, 2))
    assert breaches(cluster.run(30)) == ["BreaksRule [big-jobs-queue]"]
