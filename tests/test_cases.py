"""The manifests in tests/cases. docs/development.md has their format."""

import pytest

from tests.support.admitting import admit, figures, outcomes
from tests.support.paths import ROOT, objects_of
from webhook import settings
from webhook.catalog import KINDS, SOURCES
from webhook.fields import dotted, group_kind
from webhook.view.source import Knowledge

CASES = ROOT / "tests/cases"
FILES = sorted(CASES.rglob("*.yaml"))


def read(path):
    """The cluster's objects, and each workload with what is expected of it."""
    objects = objects_of(path)
    workloads = [(without_expect(obj), obj["expect"]) for obj in objects if "expect" in obj]
    return [obj for obj in objects if "expect" not in obj], workloads


def without_expect(obj):
    return {key: value for key, value in obj.items() if key != "expect"}


def answer(obj, expect, cluster):
    knowledge = dict.fromkeys(SOURCES, Knowledge.COMPLETE) if expect.get("wholeCluster") else {}
    how = {"config": expect.get("settings"), "offline": expect.get("offline", False)}
    return admit(obj, cluster=cluster, view={"knowledge": knowledge}, **how)


def compared(obj, expect, cluster):
    result = answer(obj, expect, cluster)
    found = {"findings": outcomes(result)}
    if "at" in expect:
        found["at"] = [dotted(finding.path) for finding in result.findings]
    if "says" in expect:
        messages = " ".join(finding.message for finding in result.findings)
        found["says"] = [words for words in expect["says"] if words in messages]
    if "spec" in expect:
        found["spec"] = result.object["spec"]
    if "gang" in expect:
        found["gang"] = result.gang and list(figures(result.object))
    wanted = {
        key: value for key, value in expect.items() if key not in ("settings", "offline", "wholeCluster")
    }
    return found, {"findings": []} | wanted


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(CASES)))
def test_case(path):
    cluster, workloads = read(path)
    assert workloads
    for obj, expect in workloads:
        found, wanted = compared(obj, expect, cluster)
        assert found == wanted, obj["metadata"]["name"]
        assert not (path.name.endswith(".ok.yaml") and found["findings"])


@pytest.mark.parametrize("rule", settings.DEFAULTS.rules)
def test_each_rule_has_a_case_that_fires_and_a_near_miss(rule):
    files = list((CASES / rule).glob("*.yaml"))
    findings = [f for path in files for _, expect in read(path)[1] for f in expect.get("findings", [])]
    assert rule in [finding.split()[1] for finding in findings]
    assert any(path.name.endswith(".ok.yaml") for path in files)


def test_each_kind_has_a_case():
    covered = {group_kind(obj) for path in CASES.glob("kinds/*/*.yaml") for obj, _ in read(path)[1]}
    assert {(kind.group, kind.kind) for kind in KINDS} - covered == set()


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.kind)
def test_each_source_has_a_case_whose_answer_depends_on_it(source):
    key, changed = (source.group, source.kind), []
    for cluster, workloads in map(read, CASES.glob("sources/*/*.yaml")):
        others = [obj for obj in cluster if group_kind(obj) != key]
        for obj, expect in workloads:
            found, wanted = compared(obj, expect, others)
            changed.append(found != wanted)
    assert any(changed)
