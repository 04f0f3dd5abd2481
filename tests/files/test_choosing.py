"""What `muster check` passes over, and that it says so."""

import json

import pytest

from tests.support import builders as b
from tests.support.commands import muster

FAULTY = json.dumps(b.pod(b.sized(memory="1m")))


@pytest.mark.parametrize(
    ("pattern", "left"),
    [("vendor", 1), ("vendor/*", 1), ("./vendor/", 1), ("**/old/*.yaml", 2), ("*.yaml", 0), ("vend", 3)],
)
def test_exclude(tmp_path, pattern, left):
    for name in ("a.yaml", "vendor/b.yaml", "vendor/old/c.yaml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(FAULTY)
    assert len(json.loads(muster("check", "-o", "json", "--exclude", pattern, ".", cwd=tmp_path)[1])) == left


def test_a_charts_templates_get_one_note(tmp_path):
    (tmp_path / "templates").mkdir()
    for name in ("a.yaml", "b.yaml"):
        (tmp_path / "templates" / name).write_text("kind: Job\n{{- if .Values.x }}\n")
    assert "Passed over 2 templates" in muster("check", tmp_path)[2]
    (tmp_path / "Chart.yaml").write_text("name: app\n")
    status, _, errors = muster("check", tmp_path)
    assert (status, errors.count("\n"), "2 Helm templates" in errors) == (0, 1, True)
    assert muster("check", tmp_path / "templates/a.yaml")[0] == 2


def test_the_summary_names_the_kinds_that_seem_to_hold_containers():
    objects = [b.manifest("example.com/v1", "Sweep", {"pools": [b.template()]})] * 2 + [
        b.manifest("v1", "Service", {})
    ]
    status, output, _ = muster("check", stdin=json.dumps(objects).encode())
    assert status == 0 and b": Sweep (2). Declare" in output
