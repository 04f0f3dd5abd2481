"""The `muster` command, and HTTPS calls to a running server."""

import json
import os
import re
import subprocess
from contextlib import closing

from click.testing import CliRunner

from tests.support.paths import MUSTER
from webhook.cli import main


def muster(*args, stdin=b"", env=None, cwd=None):
    """The exit status, standard output as bytes, and standard error as text."""
    command = [MUSTER, *map(str, args)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, env=os.environ | (env or {}), cwd=cwd, timeout=120
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done.returncode, done.stdout, done.stderr.decode()


def findings(*args, stdin=None):
    """What `muster check` finds. It runs in this process, since starting one takes far longer."""
    done = CliRunner().invoke(main, ["check", "-o", "json", *map(str, args)], stdin, catch_exceptions=False)
    return json.loads(done.stdout)


def call(connection, path, body=None):
    """GET, or with a body POST. Gives the status and the body."""
    payload = json.dumps(body).encode() if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", path, payload)
    response = connection.getresponse()
    return response.status, response.read()


def fetch(server, path, body=None):
    with closing(server.connection()) as connection:
        return call(connection, path, body)


def worker_of(process):
    """The pid of the newest worker, from gunicorn's log."""
    return int(re.findall(r"Booting worker with pid: (\d+)", process.log.read_text())[-1])
