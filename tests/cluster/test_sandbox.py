import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import builders as b
from tests.support.commands import muster
from tests.support.kube import eventually
from tests.support.paths import MUSTER, ROOT
from webhook.sandbox import binaries, crds
from webhook.sandbox.processes import Process

ON_PATH = {"PATH": f"{os.path.dirname(MUSTER)}:{os.environ['PATH']}"}


def processes_in(folder):
    """The command lines that name a file in `folder`."""
    lines = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            lines.append(path.read_text(errors="replace"))
    return [line for line in lines if f"{folder}/muster-sandbox-" in line]


def without_what_varies(text):
    return re.sub(r"\b\d+s\b|finetune-\w{5}", "", text).replace(" ", "")


def test_the_demo_shows_each_example_and_leaves_nothing_behind(tmp_path):
    sidecar = b.container("proxy") | {"restartPolicy": "Always"}
    pod = b.pod(b.template(initContainers=[b.container("fetch"), sidecar]), "staged")
    script = f"""
        kubectl create -f - && {sys.executable} examples/demo.py || exit
        kubectl muster why job/sweep && kubectl muster why pod/staged
        kubectl get events --field-selector=source=muster -o jsonpath='Told: {{..involvedObject.name}}'
    """
    env = {"TMPDIR": str(tmp_path)} | ON_PATH
    status, output, _ = muster(
        "sandbox", "--", "bash", "-c", script, stdin=json.dumps(pod).encode(), env=env, cwd=ROOT
    )
    text = output.decode()
    assert (status, text.count("--dry-run=server")) == (0, len(list(ROOT.glob("examples/*.yaml"))))
    assert re.search(r"^- +numOfHosts: 0\n\+ +numOfHosts: 1$", text, re.MULTILINE)
    assert "denied the request: [tiny-memory]" in text
    assert ("[gang-over-queue]" in text, "Job/finetune is waiting" in text) == (True, True)
    # The lack of a kubelet makes nothing look stuck.
    assert ("Job/sweep is running" in text, "Pod/staged is running" in text) == (True, True)
    assert set(text.partition("Told: ")[2].split()) == {"finetune"}
    assert (processes_in(tmp_path), os.listdir(tmp_path)) == ([], [])
    # The README's before and after is this run's.
    shown = re.search(r"```diff\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert [line for line in shown.splitlines() if line not in text.splitlines()] == []
    # So are its Events, but for their ages and the names of pods.
    events = re.search(r"```text\n(Events:.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert without_what_varies(events) in without_what_varies(text)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_it_prints_its_kubeconfig_takes_assets_and_crds_and_ends_with_its_children(tmp_path, stop):
    programs = binaries.control_plane("1.33")
    (tmp_path / "crds").mkdir()
    (tmp_path / "crds/run.json").write_text(json.dumps(crds.stand_in("x.io", ("v1",), "Run", "runs")))
    env = {"TMPDIR": str(tmp_path), "KUBEBUILDER_ASSETS": str(programs["kubectl"].parent)}
    sandbox = Process(
        [MUSTER, "sandbox", "--crds", tmp_path / "crds"], tmp_path / "sandbox.log", env, has_children=True
    )
    try:
        sandbox.wait_until(lambda: "export PATH" in sandbox.log.read_text())
        kubeconfig = Path(re.search("export KUBECONFIG=(.*)", sandbox.log.read_text())[1])
        kubectl = [programs["kubectl"], f"--kubeconfig={kubeconfig}", f"--cache-dir={tmp_path / 'cache'}"]
        assert b"Server Version: v1.33" in subprocess.check_output([*kubectl, "version"])
        subprocess.run([*kubectl, "get", "runs,rayclusters"], check=True)
        assert len(processes_in(tmp_path)) == 7
        os.kill(sandbox.pid, stop)
        eventually(lambda: not sandbox.is_running() and not processes_in(tmp_path))
        assert kubeconfig.exists() == (stop == signal.SIGKILL)
        # The next start clears up, even if it then fails.
        (tmp_path / "empty").mkdir()
        muster("sandbox", env=env | {"KUBEBUILDER_ASSETS": str(tmp_path / "empty")})
        assert list(tmp_path.glob("muster-*")) == []
    finally:
        sandbox.kill()


@pytest.mark.parametrize("name", ["README.md", "docs/dry-run.md"])
def test_the_walk_through_runs_as_it_is_written(tmp_path, name):
    page = (ROOT / name).read_text()
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)
    assert len(steps) > 5
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    script = "".join(f"{{ {command}; }} 2>&1\necho '=== end'\n" for command, _ in steps)
    output = muster("sandbox", "--", "bash", "-c", script, env=ON_PATH, cwd=tmp_path)[1].decode()
    assert [part.strip() for part in output.split("=== end\n")[:-1]] == [shown.strip() for _, shown in steps]


def test_a_sandbox_that_cannot_start_says_why(tmp_path):
    assert "has no kube-apiserver" in muster("sandbox", env={"KUBEBUILDER_ASSETS": str(tmp_path)})[2]
    assert "holds no CustomResourceDefinition" in muster("sandbox", "--crds", tmp_path)[2]
