"""`fix --diff`, judged by the programs that read and write unified diffs."""

import json
import subprocess

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.test_fix import CASES, run
from tests.files.test_reading import CLEAN, FORMS, JOB
from webhook.cli import diff
from webhook.manifests.rewrite import Edit, apply

LIST = {"apiVersion": "v1", "items": [JOB] * 3, "kind": "List"}
FILES = {
    **{name: data for name, data in FORMS.items() if "UTF-16" not in name},
    **{
        name: "".join(line[1:] + "\n" for line in case.splitlines() if line[0] != "+").encode()
        for name, case in CASES.items()
    },
    "many documents": "---\n".join([CLEAN] * 3).encode(),
    "a List in YAML": yaml.safe_dump(json.loads(json.dumps(LIST))).encode(),
    "a List with aliases": yaml.safe_dump(LIST).encode(),
    "a List in JSON": json.dumps(LIST, indent=4).encode(),
    "a BOM in the context": json.dumps(JOB).encode("utf-8-sig"),
    "Latin-1 in the context": CLEAN.replace("\n", " # café\n").encode("latin-1"),
}


@pytest.mark.parametrize("tool", ["git apply -p0", "patch -p0 --binary --fuzz=0"])
@pytest.mark.parametrize("longest_compared", [0, diff._LONGEST_COMPARED])
def test_applying_the_diff_gives_the_files_that_fix_writes(tmp_path, monkeypatch, tool, longest_compared):
    monkeypatch.setattr(diff, "_LONGEST_COMPARED", longest_compared)
    monkeypatch.chdir(tmp_path)
    wanted = {}
    for number, data in enumerate([*FILES.values(), *(data.rstrip() for data in FILES.values())]):
        (tmp_path / f"{number}.yaml").write_bytes(data)
        wanted[f"{number}.yaml"] = run("fix", text=data).stdout_bytes
    patch = run("fix", "--diff", *wanted, text="").stdout_bytes
    said = subprocess.run(tool.split(), input=patch, capture_output=True, check=True).stdout
    assert b"offset" not in said
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == wanted


@pytest.mark.parametrize("tool", ["git apply -p0", "patch -p0 --batch"])
def test_a_name_with_a_space_is_found(tmp_path, monkeypatch, tool):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my job.yaml").write_text(CLEAN)
    patch = run("fix", "--diff", "my job.yaml", text="").stdout_bytes
    subprocess.run(tool.split(), input=patch, capture_output=True, check=True)
    assert (tmp_path / "my job.yaml").read_text() == run("fix", text=CLEAN).stdout


def diff_of_a_long_text(text, edits):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(diff, "_LONGEST_COMPARED", -1)
        return "".join(line for hunk in diff.hunks(text, edits) for line in hunk)


def test_hunks_are_those_of_gnu_diff(tmp_path):
    text = "".join(f"line {number:02}\n" for number in range(40))
    # Each line has 8 characters. Six lines between two changes keep them in one hunk, and seven do not.
    edits = [Edit(0, 4, "row"), Edit(56, 64, ""), Edit(120, 120, "a\nb\n"), Edit(319, 320, "")]
    (tmp_path / "old").write_text(text)
    theirs = subprocess.run(
        ["diff", "-u", tmp_path / "old", "-"], input=apply(text, edits), capture_output=True, text=True
    )
    assert diff_of_a_long_text(text, edits) == theirs.stdout.split("\n", 2)[2]


@settings(max_examples=100)
@given(st.lists(st.tuples(*[st.text("ab\n\n", max_size=size) for size in (20, 3, 3)]), max_size=5))
def test_any_edits_give_a_diff_that_patch_applies(tmp_path_factory, stretches):
    text, edits = "", []
    for kept, old, new in stretches:
        edits.append(Edit(len(text + kept), len(text + kept + old), new))
        text += kept + old
    file = tmp_path_factory.getbasetemp() / "patched"
    file.write_text(text)
    if patch := diff_of_a_long_text(text, edits):
        command = ["patch", "--force", "--fuzz=0", "--unified", file]
        said = subprocess.run(command, input=patch, capture_output=True, text=True, check=True).stdout
        assert "offset" not in said
    assert file.read_text() == apply(text, edits)
