"""A warning that is cut keeps its figures and its cure."""

import random

import pytest

from webhook.faults.findings import Finding, Severity
from webhook.server.shortening import as_warning

DEEP = ("spec", "replicatedJobs", 0, "template", "spec", "template", "spec", "containers", 0, "resources")
NAME = "a-container-with-a-name-that-goes-on-and-on-and-on-and-on"
WHY = "which is not what the kubelet of such a node would ever take from anyone, so it waits there for ever"
SPARED = " (not denied: Kueue has not suspended it, so may not manage it)"


def warning(message, severity=Severity.WARN, **more):
    return as_warning(Finding("no-node-fits", severity, DEEP, message, **more), 256)


def test_a_short_one_is_whole_and_the_path_goes_first():
    assert warning("needs 8").startswith("muster [no-node-fits] spec.replicatedJobs[0].template.")
    message = f"needs 8, {WHY}, but there are 4. Ask for fewer of them, or have a larger node added"
    assert warning(message).endswith(f"containers[0].resources: {message}")


@pytest.mark.parametrize("ending", ["", SPARED])
def test_the_figures_and_the_cure_outlast_names_and_reasons(ending):
    needs = f'container "{NAME}" needs 12 nvidia.com/gpu'
    text = warning(f'{needs}, {WHY}, {WHY}, but pool "{NAME}" has 8. Ask for 8{ending}')
    assert len(text) <= 256
    assert all(part in text for part in ("[no-node-fits]", "needs 12 nvidia.com/gpu", "has 8", "Ask for 8"))


def test_an_exception_keeps_its_date_and_reason():
    granted = " (not denied: an exception holds through 2027-02-01, UTC: Paper deadline)"
    assert warning(f"needs 12, {WHY}, {WHY}. Ask for 8{granted}", exception=object()).endswith("8" + granted)


def test_any_message_fits():
    draw = random.Random(0)
    for _ in range(300):
        words = draw.choices(
            ["8", "x" * 70, f'"{NAME}"', "a,", "b.", "c;", "\n", SPARED], k=draw.randrange(90)
        )
        text = warning(" ".join(words), draw.choice([Severity.WARN, Severity.REPAIR]))
        assert len(text) <= 256 and text.isprintable()
