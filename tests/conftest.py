import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# No test may reach the developer's own cluster, and those that name a version must get it.
os.environ["KUBECONFIG"] = os.devnull
os.environ.pop("KUBEBUILDER_ASSETS", None)

# The commit that defines version 1 of the stored formats.
FORMAT_1 = "b7ff960"


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A folder with that commit's code and chart."""
    from tests.support.chart import checkout

    return checkout(FORMAT_1, tmp_path_factory.mktemp("released"))


def pytest_collection_modifyitems(items):
    from tests.support.paths import SHARED

    if not (SHARED / "crds").is_dir():
        for item in items:
            if "operator_crds" in item.fixturenames:
                # A property, unlike a mark's arguments, gets from xdist's workers to the summary.
                item.user_properties.append(("stand-ins", True))


def pytest_terminal_summary(terminalreporter):
    """Says what did not run, or ran with less than it should have, and why."""
    stats = terminalreporter.stats
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in stats.get("skipped", []))
    lines = [f"{count:5} did not run: {reason}" for reason, count in reasons.most_common()]
    ran = stats.get("passed", []) + stats.get("failed", [])
    if count := sum("stand-ins" in dict(report.user_properties) for report in ran):
        lines.append(f"{count:5} had stand-ins for the operators' CRDs: there is no ../shared/crds")
    if lines:
        terminalreporter.section("what this run lacked (see docs/testing.md)", yellow=True)
        terminalreporter.line("\n".join(lines))
