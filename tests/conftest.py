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
