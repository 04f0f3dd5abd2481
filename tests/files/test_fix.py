import json
import os
import re
import shutil
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from tests.support import builders as b
from tests.support import strategies
from tests.support.admitting import admit
from tests.support.chart import helm
from tests.support.commands import muster
from tests.support.paths import ROOT, own_files, shared_files
from webhook.cli import main

EXAMPLE = ROOT / "examples/1-job-gpu-on-the-pod.yaml"
CASES = dict(
    case.split("\n", 1) for case in Path(__file__).with_name("rewrites.txt").read_text().split("=== ")[1:]
)


def run(*args, text):
    return CliRunner().invoke(main, args, input=text, catch_exceptions=False)


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("name", CASES)
def test_rewrite(name, newline):
    before, after = (
        "".join(line[1:] + newline for line in CASES[name].splitlines() if line[0] != sign) for sign in "+-"
    )
    assert run("fix", text=before.encode()).stdout_bytes.decode() == after


def sharing(value, seen):
    """The value with equal parts made one, which PyYAML writes as anchors and aliases."""
    if isinstance(value, dict):
        value = {key: sharing(item, seen) for key, item in value.items()}
    elif isinstance(value, list):
        value = [sharing(item, seen) for item in value]
    return seen.setdefault(repr(value), value)


@given(
    strategies.workloads(),
    st.sampled_from([False, None, True, "json"]),
    st.booleans(),
    st.sampled_from([2, 4]),
)
def test_any_style_reads_back_as_the_engines_result_and_keeps_its_comments(obj, style, with_aliases, indent):
    if style == "json":
        text = json.dumps(obj, indent=indent)
    else:
        text = yaml.safe_dump(
            sharing(obj, {}) if with_aliases else obj, default_flow_style=style, indent=indent
        )
        text = "".join(f"{line}  # note {number}\n" for number, line in enumerate(text.splitlines()))
    fixed = run("fix", text=text).stdout
    assert (json.loads if style == "json" else yaml.safe_load)(fixed) == admit(obj, offline=True).object
    assert sorted(re.findall(r"# note \d+", fixed)) == sorted(re.findall(r"# note \d+", text))


@pytest.mark.parametrize("path", own_files("submissions") + shared_files("corpus/*/*.yaml"))
def test_nothing_is_left_to_repair_and_a_sound_file_is_untouched(path):
    def repairs(text):
        return [
            row
            for row in json.loads(run("check", "-o", "json", text=text).stdout)
            if row["severity"] == "repair"
        ]

    original = path.read_bytes()
    fixed = run("fix", text=original).stdout_bytes
    assert repairs(fixed) == []
    assert (fixed != original) == bool(repairs(original))


def test_a_denial_is_reported_and_the_rest_is_still_repaired():
    status, output, errors = muster(
        "fix", stdin=json.dumps(b.job(b.template(b.container(limits={"gpu": "0.5"})))).encode()
    )
    assert (status, json.loads(output)) == (1, b.job(b.sized(gpu="0.5")))
    assert errors.startswith("-:1: deny [fractional-device]")


def test_text_that_cannot_be_rewritten_safely_is_left_alone_and_reported():
    text = b"apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - name: a\n    ? limits\n    : {cpu: 1}\n"
    status, output, errors = muster("fix", stdin=text)
    assert (status, output) == (1, text)
    assert "do this by hand" in errors


def test_in_place_keeps_links_and_modes_and_leaves_sound_files_unwritten(tmp_path):
    target, sound = shutil.copy(EXAMPLE, tmp_path / "job.txt"), tmp_path / "sound.yaml"
    target.chmod(0o640)
    (tmp_path / "link.yaml").symlink_to(target)
    sound.write_text("kind: ConfigMap\n")
    before = target.stat().st_ino, sound.stat().st_ino
    assert muster("fix", "-i", tmp_path)[0] == 0
    assert target.read_bytes() == muster("fix", EXAMPLE)[1]
    assert (target.stat().st_ino != before[0], sound.stat().st_ino == before[1]) == (True, True)
    assert (target.stat().st_mode & 0o777, (tmp_path / "link.yaml").is_symlink()) == (0o640, True)
    assert sorted(os.listdir(tmp_path)) == ["job.txt", "link.yaml", "sound.yaml"]


def test_several_files_become_one_stream_and_a_diff_shows_only_changes():
    assert len(list(yaml.safe_load_all(muster("fix", *sorted(ROOT.glob("examples/[1-5]-*")))[1]))) == 5
    diff = muster("fix", "--diff", ROOT / "examples/2-ray-group-with-no-hosts.yaml")[1].decode().splitlines()
    assert [line for line in diff[2:] if line[0] in "+-"] == ["-      numOfHosts: 0", "+      numOfHosts: 1"]


def test_as_a_helm_3_post_renderer(tmp_path):
    (tmp_path / "templates").mkdir()
    shutil.copy(EXAMPLE, tmp_path / "templates")
    (tmp_path / "Chart.yaml").write_text("apiVersion: v2\nname: app\nversion: 1.0.0\n")
    done = helm(3, "template", tmp_path, "--post-renderer", "muster", "--post-renderer-args", "fix")
    assert yaml.safe_load(done.stdout)["spec"]["template"]["spec"]["containers"][0]["resources"][
        "limits"
    ] == {b.GPU: 1}


def test_as_the_post_renderer_of_a_chart_with_only_hooks(tmp_path):
    (tmp_path / "templates").mkdir()
    hook = b.with_metadata(b.job(b.template()), annotations={"helm.sh/hook": "post-install"})
    (tmp_path / "templates/hook.yaml").write_text(yaml.safe_dump(hook))
    (tmp_path / "Chart.yaml").write_text("apiVersion: v2\nname: app\nversion: 1.0.0\n")
    done = helm(3, "template", tmp_path, "--post-renderer", "muster", "--post-renderer-args", "fix")
    assert (done.stderr, yaml.safe_load(done.stdout)) == ("", hook)


LITERAL = "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - name: a\n    resources: {}\n    args:\n"
BLOCK = "  resources:\n    limits:\n      a.io/b: 1\n"


@pytest.mark.parametrize(
    "ending", ["", "\n", "\n      # memory: 4Gi", "\n\n        # a\n  # b\n---\nkind: X\n"]
)
@pytest.mark.parametrize("style", ["|", ">", "|-", "|+"])
@pytest.mark.parametrize("block_is_last", [True, False])
def test_an_argument_in_a_block_scalar_is_never_changed(block_is_last, style, ending):
    argument = f"    - {style}\n      x\n"
    text = (
        LITERAL + argument + BLOCK
        if block_is_last
        else LITERAL.replace("spec:\n", "spec:\n" + BLOCK) + argument
    )
    text = text.removesuffix("\n") + ending
    done = run("fix", text=text)
    before, after = (next(yaml.safe_load_all(t))["spec"]["containers"][0] for t in (text, done.stdout))
    assert after["args"] == before["args"]
    assert re.findall("#.*", done.stdout) == re.findall("#.*", text)
    # A blank line that came to follow `|+` would join it, so that one is left to be done by hand.
    by_hand = block_is_last and style == "|+" and "\n\n" in ending
    assert (done.exit_code, after["resources"]) == ((1, {}) if by_hand else (0, {"limits": {"a.io/b": 1}}))
