"""The shared cases that `muster check` once missed or misjudged, and the mended twin of each."""

import json

import pytest
from click.testing import CliRunner

from tests.support.paths import SHARED
from webhook.cli import main

FOLDERS = [folder for folder in (SHARED / "misses", SHARED / "misses/reports") if folder.is_dir()]
CASES = [
    (folder / e["name"], e) for folder in FOLDERS for e in json.loads((folder / "index.json").read_text())
]
SEVERITIES = ["none", "warn", "repair", "deny"]


def check(path, flags):
    return CliRunner().invoke(main, ["check", "-o", "json", *flags, str(path)], catch_exceptions=False)


@pytest.mark.skipif(not CASES, reason="there is no ../shared/misses")
@pytest.mark.parametrize(("stem", "right"), CASES, ids=[stem.name for stem, _ in CASES])
def test_a_case_and_its_twin(stem, right):
    path, twin = stem if stem.is_dir() else stem.with_suffix(".yaml"), stem.with_suffix(".ok.yaml")
    done = check(path, right["args"])
    worst = max((each["severity"] for each in json.loads(done.stdout)), key=SEVERITIES.index, default="none")
    assert worst in right["worst"]
    assert done.exit_code != 2 or right.get("exit") == 2
    said = done.output.replace(str(path), "").lower()
    assert [word for word in right["mentions"] if word.lower() not in said] == []
    if twin.exists():
        done = check(twin, right["args"])
        assert (done.exit_code, done.output) == (0, "[]\n")
