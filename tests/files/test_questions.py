"""A misplaced value that muster cannot place fails the command line, though the webhook only warns."""

import json

import pytest

from tests.support import builders as b
from tests.support.commands import muster

CACHE = b.container("cache", image="redis:7")


def job(**limits):
    template = b.template(b.container("app", image="pytorch/pytorch"), CACHE, resources={"limits": limits})
    return json.dumps(b.job(template)).encode()


def test_a_gpu_on_no_container_fails_check_and_fix():
    file = job(**{b.GPU: 1})
    status, output, _ = muster("check", stdin=file)
    assert (status, output.splitlines()[-1]) == (1, b"1 workload: 1 question.")
    assert muster("check", "-o", "github", stdin=file)[1].startswith(b"::error")
    status, output, errors = muster("fix", stdin=file)
    assert (status, output, "muster.dev/main-container" in errors) == (1, file, True)


@pytest.mark.parametrize("command", ["check", "fix"])
def test_a_valid_budget_does_not_nor_does_a_rule_that_only_warns(command, tmp_path):
    assert muster(command, stdin=job(cpu=1))[0] == 0
    (config := tmp_path / "settings.yaml").write_text("rules: {pod-level-resources: warn}")
    assert muster(command, "--config", config, stdin=job(**{b.GPU: 1}))[0] == 0
