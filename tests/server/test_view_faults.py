"""The view when the API server refuses, throttles or sends huge objects."""

import threading
import tracemalloc
from dataclasses import replace

import pytest

from tests.support import builders as b
from tests.support.kube import eventually
from webhook import engine, settings
from webhook.cluster import lag, mirror
from webhook.cluster.live import LiveView
from webhook.cluster.mirror import State
from webhook.view.limit_ranges import LIMIT_RANGES
from webhook.view.namespaces import NAMESPACES
from webhook.view.nodes import NODES
from webhook.view.quotas import QUOTAS
from webhook.view.training_runtimes import TRAINING_RUNTIMES

GANG = b.kubeflow("JAXJob", {"Worker": (4, b.template())})
QUOTA = b.with_metadata(b.quota({"pods": "2"}), namespace="default")


@pytest.fixture
def server(mock_api):
    mock_api.items["resourcequotas"] = [QUOTA]
    return mock_api


def is_allowed(live, obj=GANG):
    return engine.review(engine.Request(obj), view=live.view).allowed


def verdict(live):
    findings = engine.review(engine.Request(GANG), view=live.view).findings
    return [finding.severity for finding in findings if finding.rule == "gang-over-quota"]


def states(live):
    return {found.state for found in live.mirrors.values()}


@pytest.mark.parametrize("status", [403, 404])
def test_a_brief_refusal_leaves_a_warning_and_a_lasting_one_keeps_the_labels(server, monkeypatch, status):
    server.items["namespaces"] = [b.namespace("free", **{"muster.dev/mode": "off"})]
    live, faulty = server.view(), b.with_metadata(b.job(b.sized(memory="1m")), namespace="free")
    eventually(lambda: verdict(live) == ["deny"])
    server.status = lambda *_: status
    eventually(lambda: states(live) == {State.STALE})
    assert (verdict(live), is_allowed(live, faulty)) == (["warn"], True)
    monkeypatch.setattr(mirror, "REFUSAL_SECONDS", 0)
    eventually(lambda: verdict(live) == [] and State.STALE not in states(live))
    assert is_allowed(live, faulty)


def test_a_view_that_is_cut_off_stops_denying_even_in_a_new_worker(server, tmp_path):
    live = server.view()
    eventually(lambda: not is_allowed(live))
    server.status = lambda *_: 401
    eventually(lambda: live.mirrors[QUOTAS].state is State.STALE)
    assert (verdict(live), is_allowed(live, b.job(b.sized(memory="1m")))) == (["warn"], False)
    eventually(lambda: all((tmp_path / f"{source.name}.view").exists() for source in live.mirrors))
    server.stop.set()
    server.stop = threading.Event()
    successor = server.view()
    assert (is_allowed(successor), list(successor.view[QUOTAS])) == (True, ["default"])
    server.status = lambda *_: 200
    eventually(lambda: not is_allowed(successor))


@pytest.mark.parametrize("status", [410, 500])
def test_nothing_is_denied_while_the_list_is_read_again(server, status):
    live, is_listing, may_answer = server.view(sources=[QUOTAS]), threading.Event(), threading.Event()

    def break_the_watch(resource, verb, _query):
        if resource == "resourcequotas" and verb == "list":
            is_listing.set()
            may_answer.wait(60)
        return 200 if is_listing.is_set() or verb != "watch" else status

    eventually(lambda: verdict(live) == ["deny"])
    server.status = break_the_watch
    assert is_listing.wait(60)
    assert verdict(live) == ["warn"]
    may_answer.set()
    eventually(lambda: verdict(live) == ["deny"])


def test_nothing_is_denied_after_a_new_list_until_its_watch_is_open(server):
    live, is_opening, may_open = server.view(sources=[QUOTAS]), threading.Event(), threading.Event()
    breaks = [410]

    def stall_the_next_watch(_resource, verb, _query):
        if verb == "watch" and breaks:
            server.items["resourcequotas"] = [b.with_metadata(QUOTA, name="listed-again")]
            return breaks.pop()
        if verb == "watch":
            is_opening.set()
            may_open.wait(60)
        return 200

    server.status = stall_the_next_watch
    assert is_opening.wait(60)
    eventually(lambda: "listed-again" in repr(live.view[QUOTAS]))
    assert verdict(live) == ["warn"]
    may_open.set()
    eventually(lambda: verdict(live) == ["deny"])


def test_nothing_is_denied_while_a_change_waits_to_be_published(server):
    is_building, may_build = threading.Event(), threading.Event()

    def slowly(items):
        if len(items) > 1:
            is_building.set()
            may_build.wait(60)
        return QUOTAS.build(items)

    quotas = replace(QUOTAS, build=slowly)
    live = server.view(sources=[quotas])
    eventually(lambda: verdict(live) == ["deny"])
    live.mirrors[quotas].items["default", "other"] = QUOTAS.keep(QUOTA)
    live._note_change(quotas, ("default", "other"))
    assert is_building.wait(60)
    eventually(lambda: verdict(live) == ["warn"])
    may_build.set()
    eventually(lambda: "deny" in verdict(live))


@pytest.fixture
def resting(server, monkeypatch):
    """Gives a view whose publishers rest for good, and a way to tell it of a change."""

    def start(*sources):
        live = server.view(sources=sources)
        eventually(lambda: not any(live.view.is_stale(source, "") for source in sources))
        for source in sources:
            monkeypatch.setattr(live._changed[source], "set", lambda: None)
        # Only the changes count, however busy this machine is.
        monkeypatch.setattr(live._lag, "behind", list)
        monkeypatch.setattr(lag, "_USUAL_LAG", 0)

        def hear(source, obj, is_deleted=False):
            key = mirror._key(obj)
            live.mirrors[source].items[key] = source.keep(obj)
            if is_deleted:
                del live.mirrors[source].items[key]
            live._note_change(source, key)

        return live, hear

    return start


def test_an_unpublished_change_excuses_only_the_jobs_of_its_namespace(resting):
    live, hear = resting(QUOTAS, NAMESPACES)
    hear(QUOTAS, b.with_metadata(QUOTA, namespace="other"))
    hear(NAMESPACES, b.namespace("other"))
    assert verdict(live) == ["deny"]
    assert [live.view.shows_all(QUOTAS, each) for each in ("default", "other")] == [True, False]
    hear(QUOTAS, b.with_metadata(b.quota({"pods": "3"}), namespace="default"))
    assert verdict(live) == ["warn"]
    live._publish(QUOTAS)
    assert verdict(live) == ["deny"]
    hear(NAMESPACES, b.namespace("default", **{"muster.dev/mode": "off"}))
    assert verdict(live) == ["warn"]


def worker(name, pool="a", cpu="8", is_tainted=True):
    taints = [{"key": "dedicated", "effect": "NoSchedule"}] if is_tainted else []
    return b.node(name, {"cpu": cpu}, {"kubernetes.io/hostname": name, "pool": pool}, taints)


@pytest.mark.parametrize(
    ("node", "is_deleted", "patience", "is_excused"),
    [
        (worker("new"), False, 600, False),
        (worker("n0", cpu="4"), False, 600, False),
        (worker("n0"), True, 600, False),
        (worker("new"), False, 0, True),
        (worker("new", cpu="64"), False, 600, True),
        (worker("n0", pool="b"), False, 600, True),
        (worker("n0", is_tainted=False), False, 600, True),
    ],
    ids=["one more", "smaller", "gone", "long unpublished", "larger", "relabelled", "untainted"],
)
def test_only_a_node_of_a_new_kind_excuses_a_job_that_fits_none(
    server, resting, monkeypatch, node, is_deleted, patience, is_excused
):
    monkeypatch.setattr("webhook.cluster.live._ROUTINE_LAG", patience)
    server.items["nodes"] = [worker(f"n{number}") for number in range(120)]
    live, hear = resting(NODES)
    request, enforced = engine.Request(b.job(b.sized(cpu=99))), {"rules": {"no-node-fits": "enforce"}}
    hear(NODES, node, is_deleted)
    assert engine.validate(request, settings.parse(enforced), live.view).allowed == is_excused
    live._publish(NODES)
    assert not engine.validate(request, settings.parse(enforced), live.view).allowed


@pytest.mark.parametrize("status", [429, 503, 504])
def test_a_source_whose_first_list_keeps_failing_is_done_without(server, tmp_path, monkeypatch, status):
    monkeypatch.setattr("webhook.cluster.live.REFUSAL_SECONDS", 600)
    server.status = lambda resource, *_: status if resource == "limitranges" else 200
    live = LiveView(server.api, tmp_path, sources=[QUOTAS, LIMIT_RANGES])
    live.start(server.stop)
    eventually(lambda: live.view[QUOTAS] and State.STARTING not in states(live))
    assert verdict(live) == ["warn"]
    monkeypatch.setattr("webhook.cluster.live.REFUSAL_SECONDS", 0)
    eventually(lambda: verdict(live) == ["deny"])


@pytest.mark.parametrize(("status", "expected"), [(503, ["warn"]), (500, ["deny"]), (403, ["deny"])])
def test_nothing_is_denied_before_each_source_has_had_an_answer(server, tmp_path, status, expected):
    server.status = lambda resource, *_: status if resource == "limitranges" else 200
    live = LiveView(server.api, tmp_path, sources=[QUOTAS, LIMIT_RANGES])
    live.start(server.stop)
    eventually(lambda: live.view[QUOTAS] and State.STARTING not in states(live))
    eventually(lambda: verdict(live) == expected)
    server.status = lambda *_: 200
    eventually(lambda: verdict(live) == ["deny"])


def test_a_throttled_read_waits_and_goes_on_from_where_it_was(server):
    server.items["resourcequotas"] = [b.with_metadata(QUOTA, name=f"q{n}") for n in range(60)]
    to_throttle = [("list", "50"), ("watch", None)]

    def status(resource, verb, query):
        if resource == "resourcequotas" and to_throttle[:1] == [(verb, query.get("continue"))]:
            del to_throttle[0]
            return 429
        return 200

    server.status = status
    live = server.view()
    calls = eventually(
        lambda: len(found := [c for c in server.calls if c[0] == "resourcequotas"]) > 5 and found
    )
    assert [call[1:3] for call in calls[:6]] == [
        ("list", None),
        *[("list", "50")] * 2,
        *[("watch", None)] * 3,
    ]
    assert min(calls[2][3] - calls[1][3], calls[4][3] - calls[3][3]) >= 1
    assert len(live.view[QUOTAS]["default"]) == 60


def runtime(namespace, name, **container):
    job = b.replicated(
        "node", b.template(b.container("node", limits={b.GPU: 2}, **container)), metadata=b.TRAINER
    )
    return b.with_metadata(b.training_runtime(job, name=name), namespace=namespace) | {
        "kind": "TrainingRuntime"
    }


def test_large_runtimes_cost_little_and_crowd_out_nobody_elses(server):
    scripts = [runtime("default", f"r{n}", args=["x" * 2**20]) for n in range(40)]
    hostile = [
        runtime("hostile", f"r{n}", resources={"claims": [{"name": "x" * 30_000}]}) for n in range(200)
    ]
    server.items["trainingruntimes"] = hostile + scripts
    tracemalloc.start()
    try:
        live = server.view()
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (kept < 4 * 2**20, peak < 48 * 2**20) == (True, True), (kept, peak)
    assert sum(namespace == "default" for namespace, _ in live.view[TRAINING_RUNTIMES]) == 40
    assert [live.view.shows_all(TRAINING_RUNTIMES, each) for each in ("default", "hostile")] == [True, False]
    job = b.train_job(numNodes=3)
    job["spec"]["runtimeRef"] = {"kind": "TrainingRuntime", "name": "r39"}
    assert engine.review(engine.Request(job), view=live.view).gang.min_resources == {b.GPU: 6 * 10**9}
