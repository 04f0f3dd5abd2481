import os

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
