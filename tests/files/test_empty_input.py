"""An empty pipe is what a failed command leaves, and must not pass for a clean result."""

import subprocess

import pytest

from tests.files.test_reading import CLEAN
from tests.support.chart import helm
from tests.support.commands import muster
from tests.support.paths import MUSTER

SAYS = ": the input is empty; did the command that writes it fail?\n"


def shell(script, cwd):
    done = subprocess.run(["bash", "-c", script, MUSTER], cwd=cwd, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("words", ["check", "check -", "fix -", "fix --diff -", "explain", "explain -"])
def test_after_a_failed_helm_template(words, tmp_path):
    failed = helm(4, "template", tmp_path)
    assert failed.returncode
    assert muster(*words.split(), stdin=failed.stdout.encode()) == (2, b"", "-" + SAYS)


@pytest.mark.parametrize(
    "text", [b" \r\n\t\n", b"\xef\xbb\xbf", b"\xff\xfe", "\r\n".encode("utf-16"), b"---\n\n---\n...\n"]
)
def test_blanks_marks_and_separators_are_nothing(text):
    assert muster("check", "-", stdin=text) == (2, b"", "-" + SAYS)


@pytest.mark.parametrize(
    "script",
    [
        "false | $0 check /dev/stdin",
        ": > empty; $0 check /dev/stdin < empty",
        "$0 check <(false)",
        "$0 fix <(false)",
        "mkfifo pipe; : > pipe & $0 check pipe",
    ],
)
def test_a_pipe_by_any_name(script, tmp_path):
    status, output, errors = shell(script, tmp_path)
    assert (status, output, errors.endswith(SAYS)) == (2, "", True)


def test_closed_standard_input(tmp_path):
    assert shell("$0 check <&-", tmp_path) == (2, "", "-: cannot read it: standard input is closed\n")


def test_the_other_inputs_are_still_checked(tmp_path):
    (tmp_path / "job.yaml").write_text(CLEAN)
    status, output, _ = muster("check", "-o", "github", "job.yaml", "-", cwd=tmp_path)
    assert (status, b"file=job.yaml" in output, b"the input is empty" in output) == (2, True, True)


@pytest.mark.parametrize(
    "text",
    [
        b"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n",
        b'{"apiVersion": "v1", "kind": "List", "items": []}',
        b"---\n# Source: app/templates/switched-off.yaml\n",
    ],
)
def test_a_render_with_no_workload_is_fine(text):
    assert muster("check", "-", stdin=text) == (0, b"0 workloads: no findings.\n", "")


def test_an_empty_file_and_empty_settings_are_fine(tmp_path):
    assert shell(": > empty.yaml; $0 check --config <(:) empty.yaml .", tmp_path)[::2] == (0, "")
