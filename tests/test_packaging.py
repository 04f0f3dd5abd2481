"""muster installed outside the checkout."""

import json
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from http.client import HTTPSConnection
from ssl import create_default_context

import pytest

from tests.support import builders as b
from tests.support.commands import call
from tests.support.paths import ROOT
from webhook.sandbox.processes import Process, free_ports


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    [built] = folder.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(built) as archive:
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {
            "certs",
            "muster",
            "webhook",
        }
    return str(built)


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    shutil.copytree(
        ROOT, folder / "repo", ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "build")
    )
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "-m", "test")):
        run("git", *identity, *step, cwd=folder / "repo")
    return f"git+file://{folder / 'repo'}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_serve_makes_its_own_certificates_and_answers_a_review(tmp_path, source):
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", "env/bin/python")
    run(*pip, "install", "--no-compile", source(tmp_path), cwd=tmp_path)
    [port] = free_ports(1)
    command = [tmp_path / "env/bin/muster", "serve", f"--port={port}"]
    server = Process(command, tmp_path / "serve.log", {"TMPDIR": str(tmp_path)}, has_children=True)
    try:
        server.wait_until(lambda: "Listening at" in server.log.read_text())
        [ca] = tmp_path.glob("muster-*/tls/ca.crt")
        with closing(
            HTTPSConnection("localhost", port, timeout=60, context=create_default_context(cafile=ca))
        ) as connection:
            status, body = call(
                connection, "/mutate", b.review(b.job(b.template(resources={"limits": {b.GPU: 1}})))
            )
    finally:
        server.kill()
    assert (status, json.loads(body)["response"]["auditAnnotations"]) == (
        200,
        {"repair": "pod-level-resources"},
    )
