import json
import os
import pty
import subprocess
import sys

import pytest
import yaml

from tests.support import builders as b
from tests.support.commands import muster
from tests.support.paths import MUSTER, ROOT
from webhook import __version__
from webhook.cli import main

TINY = ROOT / "examples/4-memory-in-millibytes.yaml"


def stream(*objects):
    return yaml.safe_dump_all(objects).encode()


def test_json_rows_have_the_documented_keys():
    status, output, _ = muster("check", "-o", "json", TINY)
    [row] = json.loads(output)
    assert "256Mi" in row.pop("message")
    path = "spec.containers[0].resources.limits.memory"
    where = {"file": str(TINY), "line": 12, "kind": "Pod", "name": "notebook"}
    assert (status, row) == (1, where | {"rule": "tiny-memory", "severity": "deny", "path": path})


def test_warnings_alone_exit_with_0():
    status, output, _ = muster(
        "check", stdin=stream(b.job(b.template(b.container(requests={"memory": "1m"}))))
    )
    assert (status, output.splitlines()[-1]) == (0, b"1 workload: 1 warning.")


@pytest.mark.parametrize("slip", [{"kind": "job"}, {"apiVersion": "v1"}, {"apiVersion": "Batch/v1"}])
def test_a_misspelt_kind_is_not_passed_over_in_silence(slip):
    errors = muster("check", stdin=stream(b.job(b.template()) | slip))[2]
    assert errors == "-:1: not checked; did you mean apiVersion: batch/v1, kind: Job?\n"


def test_a_github_annotation_cannot_be_broken_out_of(tmp_path):
    (tmp_path / "a,b:c.yaml").write_bytes(stream(b.job(b.sized(memory="1m"), name="100%\n::error::x")))
    [line] = muster("check", "-o", "github", "a,b:c.yaml", cwd=tmp_path)[1].decode().splitlines()
    assert line.startswith("::error file=a%2Cb%3Ac.yaml,line=")
    assert "title=muster tiny-memory::Job/100%25\\n::error::x " in line


def test_cluster_objects_in_a_named_file_are_the_view(tmp_path):
    (tmp_path / "a.yaml").write_bytes(stream(b.kubeflow("JAXJob", {"Worker": (3, b.template())})))
    (tmp_path / "deeper").mkdir()
    (tmp_path / "deeper/z.yml").write_bytes(stream(b.with_metadata(b.quota({"pods": "2"}), namespace="team")))
    named = tmp_path / "deeper/z.yml"
    assert [muster("check", *flags, named, tmp_path)[0] for flags in ([], ["-n", "team"])] == [0, 1]


def test_the_version_and_the_settings_decide_as_they_do_for_the_webhook(tmp_path):
    budget = stream(b.job(b.template(b.container(), b.container("b"), resources={"limits": {"cpu": 1}})))
    (tmp_path / "off.yaml").write_text("rules:\n  pod-level-resources: off\n")
    old = ["--kube-version", "v1.33.2"]
    runs = ([], old, [*old, "--config", tmp_path / "off.yaml"], ["--kube-version", "33"], ["--cluster"])
    assert [muster("check", *flags, stdin=budget)[0] for flags in runs] == [0, 1, 0, 2, 2]


def test_explain_says_where_each_figure_comes_from_and_who_is_left_out():
    worker = b.template(
        b.container(limits={"cpu": 4}), initContainers=[b.container("fetch", requests={"memory": "8Gi"})]
    )
    roles = {"Launcher": (1, b.template()), "Worker": (4, worker)}
    trial = b.kubeflow("MPIJob", roles, {"minAvailable": 2}, launcherCreationPolicy="WaitForWorkersReady")
    view = b.limit_range(defaultRequest={"cpu": "1"}), b.quota({"cpu": "18"}), b.node("n", {"cpu": "6"})
    output = muster(
        "explain", stdin=stream(*view, b.experiment(trial, primaryPodLabels={"mpi-job-role": "launcher"}))
    )[1]
    text = " ".join(output.decode().split())
    for words in (
        "gang 5 2 9050m 500Mi 16394Mi",
        "peak of 3 trials 15 6 27150m",
        "Launcher: 1 pod left out: starts once the workers are ready",
        "Worker: 2 pods left out: the minimum is filled by priority",
        "container main: cpu 4 (limit)",
        "init container fetch: memory 8Gi (request); cpu 1 (LimitRange)",
        "katib-collector: cpu 50m, ephemeral-storage 500Mi, memory 10Mi (injected)",
        "[###########.........] 9050m of 18",
        "9050m of 6, too much",
    ):
        assert words in text


@pytest.mark.parametrize(("env", "coloured"), [({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_only_on_a_terminal_and_not_with_no_color(env, coloured):
    ours, theirs = pty.openpty()
    subprocess.run([MUSTER, "check", TINY], stdout=theirs, env=os.environ | env)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    os.close(ours)
    os.close(theirs)
    assert b"\x1b[" not in muster("check", TINY, env=env)[1]


def test_version_help_and_completion():
    assert muster("--version")[1].decode() == f"muster {__version__}\n"
    assert [name for name, command in main.commands.items() if "Example" not in command.help] == []
    script = "source <(muster completion bash); COMP_WORDS=(muster ex); COMP_CWORD=1;"
    script += "_muster_completion muster; echo $COMPREPLY"
    path = f"{os.path.dirname(MUSTER)}:{os.environ['PATH']}"
    assert subprocess.check_output(["bash", "-c", script], env={"PATH": path}) == b"explain\n"


def test_check_loads_nothing_that_only_the_server_needs():
    code = "import sys, webhook.cli; print({'flask', 'kubernetes', 'cryptography'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"set()\n"


def test_the_pre_commit_hooks_run(tmp_path):
    check, fix = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    (tmp_path / "job.yaml").write_bytes(stream(b.job(b.template(b.container(limits={"gpu": 1})))))
    assert [muster(*hook["entry"].split()[1:], tmp_path / "job.yaml")[0] for hook in (check, fix, check)] == [
        1,
        0,
        0,
    ]
