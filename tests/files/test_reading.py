import json
import os
import subprocess

import pytest

from tests.support.commands import muster
from tests.support.paths import MUSTER, ROOT
from webhook.manifests.inputs import InputFile
from webhook.sandbox import binaries

CLEAN = (ROOT / "examples/1-job-gpu-on-the-pod.yaml").read_text()
[JOB] = InputFile("clean", CLEAN).objects()
OTHER = "apiVersion: x.io/v1\nkind: Unknown\nspec: {resources: {gpu: 1}}\n"
SCALARS = """
no No n off yes y on ~ null 1e3 1E+3 1.5e-3 010 08 0o17 0x1F 0b11 -0b11 1_000 +1 .5 1. 1.0 1:30
2001-01-01 1e999 0x 9223372036854775807 "no" '010' 1Gi 500m 1.2.3 = nO
""".split()  # noqa: SIM905


def test_scalars_keys_and_merges_mean_what_they_mean_to_kubectl():
    text = "apiVersion: x.io/v1\nkind: X\nmetadata: {name: x}\nspec:\n"
    text += "".join(
        f"  v{number}: {scalar}\n" for number, scalar in enumerate([*SCALARS, "!!str 1", '!!int "1"', ""])
    )
    text += "  on: key\n  010: key\n  a: &a {p: 1, q: 1}\n  b: &b {q: 2, r: 2}\n"
    text += "  first-wins: {<<: [*a, *b]}\n  key-after: {<<: *a, p: 9}\n  key-before: {p: 9, <<: *a}\n"
    command = [binaries.control_plane("1.34")["kubectl"], "label", "--local", "-f", "-", "-o", "json", "a=b"]
    theirs = json.loads(
        subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    )
    [ours] = InputFile("test", text).objects()
    assert json.dumps(ours["spec"], sort_keys=True) == json.dumps(theirs["spec"], sort_keys=True)


FORMS = {
    "several documents": f"---\n{OTHER}---\n# nothing\n---\n{CLEAN}...\n---\n".encode(),
    "a List": json.dumps({"apiVersion": "v1", "kind": "List", "items": [JOB]}).encode(),
    "a JobList": json.dumps(
        {
            "apiVersion": "batch/v1",
            "kind": "JobList",
            "items": [{"metadata": JOB["metadata"], "spec": JOB["spec"]}],
        }
    ).encode(),
    "JSON with tabs": json.dumps(JOB, indent="\t").encode(),
    "compact JSON with an emoji": json.dumps(JOB | {"note": "\N{ROCKET}"}, separators=(",", ":")).encode(),
    "a JSON stream": (json.dumps({"kind": "Other"}) + "\n" + json.dumps(JOB, indent=2)).encode(),
    "a BOM": CLEAN.encode("utf-8-sig"),
    "a BOM after cat": f"{OTHER}---\n\ufeff{CLEAN}".encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "a Latin-1 comment": ("# café\n" + CLEAN).encode("latin-1"),
    "wide characters": ("# 训练 \N{ROCKET}\n" + CLEAN).encode(),
    "no last line break": CLEAN.rstrip().encode(),
    "indented": "".join(f"  {line}" for line in CLEAN.splitlines(True)).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_the_result_of_the_clean_one(form):
    status, output, _ = muster("check", "-o", "json", stdin=FORMS[form])
    assert status == 1
    assert [(row["rule"], row["path"]) for row in json.loads(output)] == [
        ("pod-level-resources", "spec.template.spec.resources")
    ]
    status, fixed, errors = muster("fix", stdin=FORMS[form])
    assert (status, errors, fixed[:2]) == (0, "", FORMS[form][:2])
    assert (b"\r" in fixed) == (b"\r" in FORMS[form])
    assert muster("check", stdin=fixed)[:2] == (0, b"1 workload: no findings.\n")
    assert (
        json.loads(muster("explain", "-o", "json", stdin=fixed)[1])[0]["minResources"]["nvidia.com/gpu"]
        == "2"
    )


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
BROKEN = {
    "syntax": ("a: 1\n  b: 2\n", "2:4: mapping values are not allowed"),
    "tab": ("a:\n\tb: 2\n", "2:1: YAML is indented with spaces"),
    "fence": ("```yaml\na: 1\n```\n", "1:1: this is a Markdown fence"),
    "no-break space": ("a:\xa01\nb: 2\n", "2:2: this line or the one above has a no-break space"),
    "helm value": ("metadata:\n  name: {{ .Release.Name }}\n", "2:9: this looks like a template"),
    "helm block": ("{{- if .Values.on }}\nkind: Job\n{{- end }}\n", "1:3: this looks like a template"),
    "bomb": (BOMB, "7:30: aliases expand to over"),
    "cycle": ("a: &a [*a]\n", '1:8: the alias "a"'),
    "deep": ("[" * 500 + "]" * 500, "1:101: nested more than 100 deep"),
    "bottomless": ("[" * 100_000, "1:"),
    "binary": ("kind: Job\nname: \x00\n", "2:7: this is not text"),
    "infinite": ("cpu: .inf\n", "1:6: .inf is not a number"),
    "missing": (None, " cannot read it: No such file"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_file_that_cannot_be_read_gets_one_line_and_harms_no_other(tmp_path, name):
    text, says = BROKEN[name]
    if text is not None:
        (tmp_path / "bad.yaml").write_text(text)
    (tmp_path / "good.yaml").write_text(CLEAN)
    status, output, errors = muster("check", "bad.yaml", "good.yaml", cwd=tmp_path)
    assert (status, errors.count("\n")) == (2, 1)
    assert errors.startswith(f"bad.yaml:{says}")
    assert b"good.yaml:11: repair" in output
    assert muster("fix", "--in-place", "bad.yaml", "good.yaml", cwd=tmp_path)[0] == 2
    assert (tmp_path / "good.yaml").read_text() != CLEAN
    assert text is None or (tmp_path / "bad.yaml").read_text() == text


@pytest.mark.parametrize("marker", ["---\n", "...\n---\n"])
@pytest.mark.parametrize("name", ["syntax", "helm value", "cycle", "binary", "infinite"])
def test_a_document_that_cannot_be_read_hides_no_other_in_its_file(name, marker):
    text = marker.join([CLEAN, BROKEN[name][0] + "\n", CLEAN, "a: 1\nb: *c\n", CLEAN])
    status, output, errors = muster("check", "-o", "json", "-", stdin=text.encode())
    lines = [number + 1 for number, line in enumerate(text.splitlines()) if line == CLEAN.splitlines()[10]]
    assert (status, errors.count("\n")) == (2, 2)
    assert [row["line"] for row in json.loads(output)] == lines[:: len(lines) // 3]


def test_a_pipe_in_a_folder_is_passed_over_and_a_broken_link_is_reported(tmp_path):
    os.mkfifo(tmp_path / "pipe.yaml")
    (tmp_path / "good.yaml").write_text(CLEAN)
    assert muster("check", tmp_path)[::2] == (1, "")
    (tmp_path / "link.yaml").symlink_to("nowhere")
    assert "link.yaml: cannot read it" in muster("check", tmp_path)[2]


@pytest.mark.parametrize("command", ["fix", "check", "explain"])
def test_a_full_disk_gets_one_line(command):
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [MUSTER, command, "-"], input=CLEAN.encode(), stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (2, b"cannot write the output: No space left on device\n")
