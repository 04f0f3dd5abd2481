"""What the engine makes of any check: whether it runs, and what its faults come to."""

import pytest

from tests.support import builders as b
from tests.support.admitting import admit, outcomes
from webhook import engine, settings
from webhook.catalog import CHECKS, SOURCES
from webhook.config import Mode
from webhook.engine import checks
from webhook.engine.wanted_sources import wanted_sources
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.view.limit_ranges import LIMIT_RANGES
from webhook.view.nodes import NODES
from webhook.view.quotas import QUOTAS
from webhook.view.source import Knowledge
from webhook.view.training_runtimes import CLUSTER_TRAINING_RUNTIMES

JOB = b.job(b.template())


@pytest.fixture
def declare(monkeypatch):
    """Puts a check of the test's in the place of `device-unused`, or of `tiny-memory` if that is to deny."""

    def in_place(outlook, excuse="", default=Mode.ENFORCE, **how):
        rule_id, calls = "device-unused" if default is Mode.WARN else "tiny-memory", []

        @check(rule_id, Gate.SPEC, warns_by_default=default is Mode.WARN, **how)
        def ours(subject):
            calls.append(subject)
            yield Fault(outlook, ("spec",), "is wrong", excuse=excuse)

        monkeypatch.setattr(checks, "CHECKS", [ours])
        return rule_id, calls

    return in_place


def severities(result):
    return [str(finding.severity) for finding in result.findings]


@pytest.mark.parametrize(
    ("outlook", "default", "chosen", "expected"),
    [
        (Outlook.NEVER, Mode.ENFORCE, None, ["deny"]),
        (Outlook.NEVER, Mode.ENFORCE, "warn", ["warn"]),
        (Outlook.NEVER, Mode.WARN, None, ["warn"]),
        (Outlook.NEVER, Mode.WARN, "enforce", ["deny"]),
        (Outlook.UNLESS, Mode.ENFORCE, None, ["warn"]),
        (Outlook.UNLESS, Mode.ENFORCE, "enforce", ["warn"]),
        (Outlook.UNLESS, Mode.WARN, None, ["warn"]),
        (Outlook.UNLESS, Mode.WARN, "enforce", ["deny"]),
        (Outlook.WAITING, Mode.ENFORCE, None, []),
        (Outlook.WAITING, Mode.WARN, "enforce", []),
    ],
)
def test_outlook_and_mode_give_the_severity(declare, outlook, default, chosen, expected):
    rule, _ = declare(outlook, default=default)
    assert severities(admit(JOB, config=chosen and {"rules": {rule: chosen}})) == expected


def test_no_setting_denies_a_fault_that_has_an_excuse(declare):
    rule, _ = declare(Outlook.UNLESS, excuse="it can shrink", default=Mode.WARN)
    [finding] = admit(JOB, config={"rules": {rule: "enforce"}}).findings
    assert (finding.severity, finding.message) == ("warn", "is wrong (not denied: it can shrink)")


@pytest.mark.parametrize(
    ("how", "given"),
    [
        ({}, {"config": {"rules": {"tiny-memory": "off"}}}),
        ({"when": lambda subject: False}, {}),
        ({"needs": (NODES,)}, {"view": {"unreadable": frozenset({"nodes"})}}),
    ],
    ids=["off", "does not apply", "unknown source"],
)
def test_a_check_that_is_skipped_is_never_called(declare, how, given):
    _, calls = declare(Outlook.NEVER, **how)
    assert (admit(JOB, **given).findings, calls) == ([], [])


@pytest.mark.parametrize(
    ("how", "source", "knowledge", "expected"),
    [
        ({"needs": (QUOTAS,)}, QUOTAS, Knowledge.STALE, ["warn"]),
        ({"needs": (QUOTAS,)}, LIMIT_RANGES, Knowledge.STALE, ["warn"]),
        ({"reads": (NODES,)}, NODES, Knowledge.STALE, ["warn"]),
        ({"needs": (QUOTAS,)}, NODES, Knowledge.STALE, ["deny"]),
        ({"needs": (QUOTAS,)}, NODES, Knowledge.UNKNOWN, ["deny"]),
        ({"reads": (NODES,)}, NODES, Knowledge.UNKNOWN, ["deny"]),
        ({}, LIMIT_RANGES, Knowledge.STALE, ["deny"]),
    ],
)
def test_only_a_source_that_a_check_rests_on_holds_it_back(declare, how, source, knowledge, expected):
    declare(Outlook.NEVER, **how)
    assert severities(admit(JOB, view={"knowledge": {source: knowledge}})) == expected


def test_a_count_of_pods_that_comes_from_a_stale_runtime_denies_nothing():
    job = b.annotated(b.train_job(), min_available="2")
    cluster = [b.training_runtime(b.replicated("node", b.sized("node"), metadata=b.TRAINER))]
    stale = {"knowledge": {CLUSTER_TRAINING_RUNTIMES: Knowledge.STALE}}
    assert outcomes(admit(job, cluster=cluster)) == ["deny replica-bounds"]
    assert outcomes(admit(job, cluster=cluster, view=stale)) == ["warn replica-bounds"]


@pytest.mark.parametrize("how", [{"awaits_others": True}, {"reads": (NODES,)}, {"needs": (NODES,)}])
def test_what_another_webhook_could_cure_waits_for_validate(declare, how):
    declare(Outlook.NEVER, **how)
    request = engine.Request(JOB, user="someone")
    assert (engine.review(request).allowed, engine.validate(request).allowed) == (True, False)


def test_nodes_from_files_count_where_the_clusters_cannot_be_read():
    given = {"cluster": [b.node("a", {"cpu": "1"})], "view": {"unreadable": frozenset({"nodes"})}}
    assert outcomes(admit(b.job(b.sized(cpu=2)), **given)) == ["warn no-node-fits"]


@pytest.mark.parametrize(
    ("off", "unwatched"),
    [
        ([], []),
        (["no-node-fits"], []),
        (["volume-unavailable"], ["PersistentVolumeClaim", "PersistentVolume", "StorageClass"]),
        (
            ["no-node-fits", "volume-unavailable", "device-claim"],
            [
                "Node",
                "PersistentVolumeClaim",
                "PersistentVolume",
                "StorageClass",
                "NodePool",
                "ComputeDomain",
                "ResourceSlice",
            ],
        ),
        (["gang-over-quota", "pod-over-quota", "quota-needs-resources"], []),
        (["missing-reference"], ["ServiceAccount"]),
    ],
)
def test_a_source_is_watched_only_for_a_rule_that_is_on(off, unwatched):
    wanted = wanted_sources(settings.parse({"mode": "off", "rules": dict.fromkeys(off, "off")}))
    never = {"Secret", "ConfigMap", "DaemonSet", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"}
    assert {source.kind for source in SOURCES if source not in wanted} == {*never, *unwatched}


def test_each_check_is_in_the_folder_of_its_gate():
    assert {(each.id, each.run.__module__.split(".")[2]) for each in CHECKS} == {
        (c.id, c.gate) for c in CHECKS
    }


def test_settings_that_name_only_some_rules_leave_the_rest_at_their_defaults():
    chosen = settings.parse({"rules": {"gpu-name": "off"}})
    assert outcomes(engine.review(engine.Request(b.job(b.sized(memory="1m"))), chosen)) == [
        "deny tiny-memory"
    ]
