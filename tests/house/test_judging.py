"""Modes, owners, updates, failures and exceptions, through the server's own reviewer where it counts."""

import json
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from tests.support import builders as b
from tests.support import house as h
from tests.support import more_kinds as m
from tests.support.admitting import outcomes
from tests.support.commands import findings
from tests.support.house import CONFIG, EIGHT, QUEUE
from tests.support.watching import samples_in
from webhook import engine, pacing, settings
from webhook.engine.unfinished import Obstacle, pass_over
from webhook.house import exceptions
from webhook.server.reviewer import Reviewer, Sent
from webhook.server.signals import Signals
from webhook.view import EMPTY

RULE, ACCOUNT = "big-jobs-queue", "system:serviceaccount:"
BIG, SMALL = (b.job(EIGHT, parallelism=pods) for pods in (4, 1))
BIG_POD, KINDS = h.of_every_kind(4)["Pod"], h.of_every_kind(4)


def judged(obj, config=CONFIG, **more):
    return h.outcome(h.submit(obj, config, **more), RULE)


class Server:
    def __init__(self, config):
        self._signals = Signals(["Job"])
        self._reviewer = Reviewer(settings.parse(config), lambda: EMPTY, self._signals)

    def answer(self, obj, path="/validate", user="someone", **request):
        review = b.review(obj)
        review["request"] |= {"userInfo": {"username": user}, **request}
        reply = self._reviewer.reply(Sent(path, json.dumps(review).encode(), 0), time.monotonic() + 600)
        return json.loads(reply.body)["response"]

    def metric(self, name):
        return samples_in(self._signals.exposition().decode(), f"muster_{name}_total")


def test_it_waits_for_the_other_webhooks_and_then_gives_the_figure():
    server = Server(CONFIG)
    assert server.answer(BIG, "/mutate")["allowed"]
    assert server.answer(BIG)["status"]["message"] == f"[{RULE}] spec: Use a queue. (job.max.gpus is 32)"
    assert server.answer(b.with_metadata(BIG, labels=QUEUE))["allowed"]
    assert server.metric("findings") == {(RULE, "deny", "validate"): 1}


@pytest.mark.parametrize("config", [{"mode": "warn"}, {"rules": {RULE: "warn"}}])
def test_a_rule_that_only_warns_is_counted_as_one_that_would_deny(config):
    server = Server(CONFIG | config)
    for path in ("/mutate", "/validate"):
        answer = server.answer(BIG, path)
    assert answer["allowed"] and RULE in answer["warnings"][0]
    assert server.metric("would_deny") == {(RULE, "default"): 1}


def test_the_modes_of_a_namespace_and_of_the_rule():
    modes = {
        mode: [b.namespace("default", **{"muster.dev/mode": mode})] for mode in ("warn", "off", "enforce")
    }
    assert [judged(BIG, cluster=cluster) for cluster in modes.values()] == ["warn", "", "deny"]
    assert judged(BIG, CONFIG | {"rules": {RULE: "off"}}) == ""


def test_no_annotation_skips_it():
    skipping = b.annotated(BIG, skip=RULE)
    for obj in (skipping, m.app_wrapper(skipping)):
        result = h.submit(obj, CONFIG | {"allowSkippingChecks": True})
        assert outcomes(result) == ["warn invalid-annotation", f"deny {RULE}"]


def test_only_the_probes_dry_run_is_let_through():
    server, probe = Server(h.rule("true")), b.job(EIGHT, "muster-probe-x")
    assert [server.answer(probe, dryRun=dry_run)["allowed"] for dry_run in (True, False)] == [True, False]


OF_A_CRON_JOB = b.owned_by(BIG, "batch/v1", "CronJob")
OF_SPARK = {"sparkoperator.k8s.io/launched-by-spark-operator": "true"}
CHILDREN = [
    (OF_A_CRON_JOB, "kube-system:cronjob-controller"),
    (b.owned_by(BIG, "jobset.x-k8s.io/v1alpha2", "JobSet"), "jobset-system:jobset-controller-manager"),
    (b.owned_by(BIG, "kubeflow.org/v1beta1", "Trial"), "kubeflow:katib-controller"),
    (b.owned_by(KINDS["RayCluster"], "ray.io/v1", "RayJob"), "default:kuberay-operator"),
    (
        b.owned_by(KINDS["Deployment"], "serving.kserve.io/v1beta1", "InferenceService"),
        "kserve:kserve-controller-manager",
    ),
    (b.owned_by(BIG_POD, "argoproj.io/v1alpha1", "Workflow"), "default:argo"),
    (b.owned_by(BIG_POD, "kubeflow.org/v1", "PyTorchJob"), "kubeflow:training-operator"),
    (b.owned_by(b.with_metadata(BIG_POD, labels=OF_SPARK), "v1", "Pod"), "default:spark"),
]


@pytest.mark.parametrize(("child", "account"), CHILDREN)
def test_a_child_is_not_judged_again_but_anyone_elses_owner_is_not_believed(child, account):
    assert judged(child, user=ACCOUNT + account) == ""
    assert judged(child, user="someone") == "deny"


@pytest.mark.parametrize(
    "account",
    [
        "default:default",
        "default:job-controller",
        "ci:release-manager",
        "default:spark-operator-spark",
        "argocd:argocd-application-controller",
    ],
)
def test_an_account_that_is_no_operator_cannot_make_up_an_owner(account):
    marks = {"yunikorn.apache.org/placeholder": "true", "yunikorn.apache.org/task-group-name": "x"}
    mirror = b.with_metadata(BIG_POD, annotations=marks | {"kubernetes.io/config.mirror": "x"})
    assert judged(b.with_metadata(BIG_POD, annotations=marks), user=ACCOUNT + "yunikorn:yunikorn-admin") == ""
    for obj in (OF_A_CRON_JOB, b.owned_by(BIG_POD, "batch/v1", "Job"), mirror):
        assert judged(obj, user=ACCOUNT + account) == "deny"


def test_an_owner_does_not_get_an_object_past_the_limits_either():
    def is_admitted(account):
        request, so_far = engine.Request(OF_A_CRON_JOB, user=ACCOUNT + account), engine.Result(OF_A_CRON_JOB)
        return pass_over(request, so_far, Obstacle("too deep"), settings.parse(CONFIG), EMPTY, False).allowed

    assert (is_admitted("default:default"), is_admitted("kube-system:cronjob-controller")) == (False, True)


@pytest.mark.parametrize(
    "account",
    ["kubeflow:training-operator", "kubeflow:katib-controller", "argocd:argo-workflows-workflow-controller"],
)
def test_a_job_may_be_in_its_operators_namespace(account):
    child = b.with_metadata(b.owned_by(BIG, "kubeflow.org/v1beta1", "Trial"), namespace=account.split(":")[0])
    assert judged(child, user=ACCOUNT + account) == ""


def test_a_site_can_name_its_controllers():
    child, config = CHILDREN[3][0], CONFIG | {"controllers": [ACCOUNT + "ops:*"]}
    users = ("default:kuberay-operator", "ops:anything", "kube-system:any")
    assert [judged(child, config, user=ACCOUNT + user) for user in users] == ["deny", "", ""]


@pytest.mark.parametrize("owner", [("example.com/v1", "Pipeline"), ("argoproj.io/v1alpha1", "Workflow")])
def test_the_child_of_what_was_not_judged_is(owner):
    assert judged(b.owned_by(BIG, *owner), user=ACCOUNT + "argo:workflow-controller") == "deny"


def test_spark_connect_is_no_kind_of_ours_so_its_pods_are_judged():
    server = b.owned_by(
        b.with_metadata(BIG_POD, labels=OF_SPARK), "sparkoperator.k8s.io/v1alpha1", "SparkConnect"
    )
    assert judged(server, user=ACCOUNT + "spark-operator:spark-operator-controller") == "deny"


def test_what_is_no_batch_work_is_judged_only_if_it_asks_for_a_device():
    def broken(template):
        database = b.owned_by(b.pod(template), "example.com/v1", "Database")
        return [h.holds("true", b.deployment(template)), h.holds("true", database, user=ACCOUNT + "db:db")]

    assert (broken(b.template()), broken(EIGHT)) == ([False, False], [True, True])
    assert [h.holds("true", b.rollout(each)) for each in (b.template(), EIGHT)] == [False, True]
    assert not h.holds("true", h.RUNTIMES[0])
    assert h.outcome(h.submit(KINDS["Workflow"] | {"kind": "WorkflowTemplate"}, h.rule("true"))) == "warn"


def test_a_files_owner_is_not_believed_and_a_stored_ones_is(tmp_path):
    (config := tmp_path / "settings.json").write_text(json.dumps(CONFIG))
    for obj in (OF_A_CRON_JOB, b.owned_by(BIG_POD, "batch/v1", "Job")):
        assert [each["severity"] for each in findings("--config", config, "-", stdin=json.dumps(obj))] == [
            "deny"
        ]
        assert (
            findings("--config", config, "-", stdin=json.dumps(b.with_metadata(obj, resourceVersion="1")))
            == []
        )


@pytest.mark.parametrize("kind", ["Job", "RayCluster", "PyTorchJob", "Experiment", "Deployment", "Workflow"])
def test_an_update_is_denied_only_if_it_newly_breaks_the_rule_or_grows(kind):
    def update(before, after):
        return judged(h.of_every_kind(after)[kind], old=h.of_every_kind(before)[kind])

    sizes = (2, 4), (4, 5), (4, 4), (5, 4), (4, 2), (1, 2)
    assert [update(*pair) for pair in sizes] == ["deny", "deny", "warn", "warn", "", ""]


def test_to_take_the_queue_away_newly_breaks_it():
    assert judged(BIG, old=b.with_metadata(BIG, labels=QUEUE)) == "deny"


def test_an_edit_of_a_child_is_judged_only_for_what_it_adds():
    small, big = (b.owned_by(h.of_every_kind(n)["RayCluster"], "ray.io/v1", "RayJob") for n in (4, 5))
    assert [judged(each, old=small, user=ACCOUNT + "default:tune") for each in (small, big)] == ["", "deny"]


def test_a_rule_that_fails_is_skipped_told_and_counted(caplog):
    failing = {"id": "team", "when": 'job.labels["team"] == "a"', "message": "No."}
    quoting = {"id": "quoting", "when": 'job.labels[job.name] == "a"', "message": "No."}
    server = Server({"houseRules": [failing, quoting, h.BIG_JOBS]})
    answer = server.answer(b.with_metadata(SMALL, name="secret-name"))
    assert answer["allowed"] and '[team] failed on this object (it has no "team"' in answer["warnings"][0]
    assert "secret-name" not in caplog.text + str(answer["warnings"])
    assert not server.answer(BIG)["allowed"]
    assert server.metric("rule_errors") == {("team",): 2, ("quoting",): 2}


def test_the_reviews_clock_is_looked_at_between_calls_into_cel():
    def stop():
        raise pacing.OutOfTime

    book = settings.parse({"houseRules": [h.BIG_JOBS | {"id": f"r{n}"} for n in range(11)]}).house_rules
    subject = h.submit(SMALL).subject
    with pytest.raises(pacing.OutOfTime):
        pacing.watched(lambda: book.worth_running(subject._replace(memory={})), stop, 2**30)


EXCEPTION = {"rule": RULE, "namespace": "default", "name": "te*", "until": "2027-02-01", "reason": "Paper"}


def set_clock(monkeypatch, text):
    clock = SimpleNamespace(now=lambda zone: datetime.fromisoformat(text).astimezone(zone))
    monkeypatch.setattr(exceptions, "datetime", clock)


def test_an_exception_holds_through_its_last_day_in_utc_with_no_restart(monkeypatch):
    server = Server(CONFIG | {"exceptions": [EXCEPTION]})
    for moment in ("2027-01-01T00:00:00Z", "2027-02-01T23:59:59Z", "2027-02-02T08:59:59+09:00"):
        set_clock(monkeypatch, moment)
        answer = server.answer(BIG)
        assert answer["allowed"] and "through 2027-02-01, UTC: Paper" in answer["warnings"][0]
    for moment in ("2027-02-02T00:00:00Z", "2027-02-01T16:00:00-08:00"):
        set_clock(monkeypatch, moment)
        assert "its exception ended on 2027-02-01" in server.answer(BIG)["status"]["message"]


@pytest.mark.parametrize("other", [{"rule": "tiny-memory"}, {"namespace": "team-a"}, {"name": "llama-*"}])
def test_an_exception_is_for_its_own_rule_namespace_and_names(other):
    assert judged(BIG, CONFIG | {"exceptions": [EXCEPTION | {"until": "2999-01-01"} | other]}) == "deny"


def test_an_exception_to_a_rule_of_musters_holds_at_both_routes():
    granted = EXCEPTION | {"rule": "tiny-memory", "until": datetime(2999, 1, 1, tzinfo=UTC).date()}
    for mode in ("enforce", "warn"):
        server = Server({"exceptions": [granted], "mode": mode})
        assert all(
            server.answer(b.job(b.sized(memory="1m")), path)["allowed"] for path in ("/mutate", "/validate")
        )
        assert server.metric("would_deny") == {}
