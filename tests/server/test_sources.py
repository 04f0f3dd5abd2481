"""Sources are known by group and kind, found at the version that is served, and kept apart."""

import threading
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import certifi
import pytest
from kubernetes.config import incluster_config

from tests.support import builders as b
from tests.support.kube import eventually
from webhook.catalog import SOURCES
from webhook.catalog.snapshot import view_in
from webhook.cluster import discovery
from webhook.cluster.api import ApiError, connect
from webhook.fields import get
from webhook.view import EMPTY
from webhook.view.nodes import NODES
from webhook.view.quotas import QUOTAS
from webhook.view.source import Knowledge, Source, by_name
from webhook.view.sources import view_of
from webhook.view.training_runtimes import TRAINING_RUNTIMES


def queues(group, *versions, build=by_name):
    return Source(
        group,
        versions,
        "Queue",
        "queues",
        keep=lambda obj: get(obj, ("spec",)),
        build=build,
        fields=("spec",),
    )


def queue(name, size=1):
    return {"metadata": {"name": name}, "spec": {"size": size}}


def test_the_first_sources_keep_their_labels_and_no_two_share_one():
    names = [source.name for source in SOURCES]
    assert len(set(names)) == len(names)
    assert set(names) >= {
        *("namespaces", "limitranges", "resourcequotas", "nodes", "runtimeclasses", "priorityclasses"),
        *("trainingruntimes", "clustertrainingruntimes"),
    }


def test_two_groups_may_have_the_same_resource(mock_api):
    ours, theirs = queues("a.example.com", "v1"), queues("b.example.com", "v2")
    mock_api.served = {"a.example.com/v1": ["queues"], "b.example.com/v2": ["queues"]}
    mock_api.items["/apis/a.example.com/v1/queues"] = [queue("q", 1)]
    mock_api.items["/apis/b.example.com/v2/queues"] = [queue("q", 2)]
    view = mock_api.view(sources=[ours, theirs]).view
    assert (view[ours], view[theirs]) == ({"q": {"size": 1}}, {"q": {"size": 2}})
    assert (ours.name, theirs.name) == ("queues.a.example.com", "queues.b.example.com")


def test_only_what_is_wanted_and_served_is_read(mock_api):
    absent = queues("a.example.com", "v1")
    view = mock_api.view(sources=[QUOTAS, absent]).view
    assert mock_api.paths == {"/version", "/api/v1/resourcequotas"}
    known = [view.knowledge_of(source) for source in (QUOTAS, absent, NODES)]
    assert known == [Knowledge.COMPLETE, Knowledge.COMPLETE, Knowledge.UNKNOWN]


def test_a_slow_source_delays_no_other(mock_api):
    has_begun, may_end = threading.Event(), threading.Event()

    def slowly(items):
        if items:
            has_begun.set()
            may_end.wait(60)
        return by_name(items)

    slow, quick = queues("a.example.com", "v1", build=slowly), queues("b.example.com", "v1")
    mock_api.served = {}
    live = mock_api.view(sources=[slow, quick])
    mock_api.items["queues"] = [queue("q")]
    mock_api.served["a.example.com/v1"] = ["queues"]
    assert has_begun.wait(30)
    mock_api.served["b.example.com/v1"] = ["queues"]
    eventually(lambda: live.view[quick])
    assert live.view[slow] == {}
    may_end.set()
    eventually(lambda: live.view[slow])


def test_a_source_that_cannot_be_built_is_unknown(mock_api):
    broken = queues("a.example.com", "v1", build=lambda items: [item["missing"] for item in items.values()])
    mock_api.served, mock_api.items["queues"] = {"a.example.com/v1": ["queues"]}, [queue("q")]
    live = mock_api.view(sources=[broken, QUOTAS])
    eventually(lambda: live.view.knowledge_of(QUOTAS) is Knowledge.COMPLETE)
    assert live.view.knowledge_of(broken) is Knowledge.UNKNOWN


def test_a_single_read_knows_what_it_saw_and_asks_for_no_missing_crd(mock_api):
    mock_api.served = {}
    mock_api.status = lambda resource, *_: 403 if resource in ("nodes", "trainingruntimes") else 200
    snapshot = discovery.read_snapshot(mock_api.api, "default")
    assert snapshot.unreadable == ["nodes"]
    view = view_in(snapshot)
    known = [view.knowledge_of(source) for source in (NODES, QUOTAS, TRAINING_RUNTIMES)]
    assert known == [Knowledge.UNKNOWN, Knowledge.COMPLETE, Knowledge.COMPLETE]


def test_a_single_read_asks_a_server_that_is_down_only_once(mock_api):
    mock_api.status = lambda *_: 503
    with pytest.raises(ApiError):
        discovery.read_snapshot(mock_api.api, "default")
    assert mock_api.paths == {"/version"}


def test_a_single_read_names_the_group_whose_discovery_is_refused(mock_api):
    mock_api.status = lambda resource, *_: 403 if resource == "discovery" else 200
    with pytest.raises(ApiError, match=r"the discovery of \S+/v1\w* failed: 403"):
        discovery.read_snapshot(mock_api.api, "default")


def test_files_show_what_exists_and_never_that_nothing_else_does():
    assert {EMPTY.knowledge_of(source) for source in SOURCES} == {Knowledge.PARTIAL}
    cluster = replace(EMPTY, unreadable=frozenset({"nodes"})).with_knowledge(QUOTAS, Knowledge.COMPLETE)
    view = view_of([b.node("a", {"cpu": "1"}), b.quota({"pods": "1"})], cluster)
    assert {view.knowledge_of(NODES), view.knowledge_of(QUOTAS)} == {Knowledge.PARTIAL}


@pytest.mark.parametrize("spoil", [Path.unlink, lambda token: token.write_text("")])
def test_a_token_that_cannot_be_read_again_is_an_error_of_that_request(spoil, tmp_path, monkeypatch):
    token, loader = tmp_path / "token", incluster_config.InClusterConfigLoader
    token.write_text("token")
    monkeypatch.delenv("KUBECONFIG")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    # Nothing is sent, since the token is read first.
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", "0")
    monkeypatch.setattr(incluster_config, "SERVICE_TOKEN_FILENAME", str(token))
    monkeypatch.setattr(incluster_config, "SERVICE_CERT_FILENAME", certifi.where())
    monkeypatch.setattr(loader, "token_expires_at", property(lambda _: datetime.min, lambda *_: None), False)
    with closing(connect()) as api:
        spoil(token)
        with pytest.raises(ApiError, match="cannot log in"):
            api.request("GET", "/version")
