"""Public reports of jobs that never started, and reproduced faults. Their outcomes are model-labelled.

The verdicts are not: each is what a running Kueue or Volcano did with the file, whose header has the release.
"""

import json

import pytest

from tests.support.commands import findings
from tests.support.paths import ROOT, SHARED, needs_shared, objects_of, own_files
from tests.support.queues import judged
from webhook.catalog import RULES
from webhook.faults.fault import Gate

TESTS = ROOT / "tests"
REPORTS = json.loads((TESTS / "reports/index.json").read_text())
FAULTS = {
    "limitrange": ["deny limit-range", "deny limit-range", "warn missing-reference"],
    "quota-must-specify": ["warn quota-needs-resources", "deny pod-over-quota"],
    # The second has both a request and a limit above its pod's limit.
    "pod-level-below-containers": ["deny invalid-resources"] * 3,
    "hugepages": ["deny invalid-resources"] * 2,
    # Trainer before 2.3 runs it.
    "trainjob-merged-invalid": ["warn invalid-resources", "warn shared-memory"],
    "ray-invalid-spec": ["deny invalid-template"],
    "faulty-runtime": ["repair gpu-name", "deny tiny-memory"],
    "kueue-flavor-tolerations": [],
    "dra-extended-resource": [],
}


@pytest.mark.parametrize("report", REPORTS, ids=lambda report: report["name"])
def test_the_cause_is_named_and_the_mended_case_is_clean(report):
    found = findings("--whole-cluster", TESTS / f"reports/{report['name']}.yaml")
    assert {finding["severity"] for finding in found} == {report["expected"]}
    assert any(all(words in finding["message"] for words in report["mentions"]) for finding in found), found
    assert findings("--whole-cluster", TESTS / f"reports/{report['name']}.ok.yaml") == []


@pytest.mark.parametrize("path", own_files("verdicts"))
def test_the_queue_gate_speaks_exactly_where_a_running_queue_never_admitted_the_job(path):
    *cluster, job = objects_of(path)
    found = [finding for finding in judged(job, cluster) if RULES[finding.rule].gate is Gate.QUEUE]
    assert bool(found) == path.read_text().startswith("# never")


@pytest.mark.parametrize("name", FAULTS)
def test_fault(name):
    found = findings("--whole-cluster", TESTS / f"faults/{name}.yaml")
    assert [f"{finding['severity']} {finding['rule']}" for finding in found] == FAULTS[name]


@pytest.mark.parametrize(
    "more",
    [
        pytest.param([TESTS / "submissions"], id="our own"),
        pytest.param([SHARED / "field", SHARED / "corpus"], id="published", marks=needs_shared("field")),
    ],
)
def test_a_folder_is_never_told_that_something_is_missing(more):
    found = findings(*more, TESTS / "reports")
    assert found
    assert [
        finding
        for finding in found
        if "there is no" in finding["message"] and finding["severity"] != "repair"
    ] == []
