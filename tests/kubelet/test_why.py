"""`muster why` on what a real kubelet makes of each planted case."""

import json
import os
import time
from pathlib import Path

import pytest

from tests.kubelet.faults import FAULTS
from tests.kubelet.healthy import HEALTHY
from tests.kubelet.planting import State
from tests.kubelet.recording import record
from tests.support.commands import muster


def ask(planted, case):
    """The exit status and the answer, once what was planted has come about."""
    ns = planted.namespaces[case.name]
    while not case.reached(State(ns, case)):
        assert time.monotonic() < planted.deadline, ns.kubectl("describe", f"{case.workload['kind']},pods")
        time.sleep(1)
    env = {"KUBECONFIG": str(ns.plane.kubeconfig)}
    status, output, errors = muster("why", case.target, "--namespace", ns.name, "-o", "json", env=env)
    if folder := os.environ.get("MUSTER_RECORD"):
        record(ns, case, Path(folder))
    assert output, errors
    return status, json.loads(output)


def unsaid(case, answer):
    said = " ".join(cause["message"] for cause in answer["causes"]).lower()
    return [word for word in case.words if word.lower() not in said]


@pytest.mark.parametrize("case", HEALTHY, ids=lambda case: case.name)
def test_a_healthy_job_is_not_blamed(planted, case):
    status, answer = ask(planted, case)
    blame = [cause for cause in answer["causes"] if cause["outlook"] != "waiting"]
    assert (answer["verdict"], unsaid(case, answer), blame) == (case.verdict, [], []), json.dumps(answer)
    assert status == 0


@pytest.mark.parametrize("case", FAULTS, ids=lambda case: case.name)
def test_a_fault_gets_its_verdict_and_cause(planted, case):
    status, answer = ask(planted, case)
    assert (answer["verdict"], unsaid(case, answer)) == (case.verdict, []), json.dumps(answer)
    assert status == (1 if case.verdict == "blocked" else 0)
