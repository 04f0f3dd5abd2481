"""Worker processes: when they start, how they end, and what a terminal shows meanwhile."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.files.test_reading import CLEAN
from tests.support.commands import muster
from tests.support.paths import MUSTER

# Two workers on any machine, each of which says its pid at the Job called `held`, and stays there a while.
HOLDING = """
import os, signal, time
from webhook import engine
from webhook.cli import cores, main

def review(request, *more, real=engine.review):
    if request.object["metadata"]["name"] == "held":
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(float(os.environ["SECONDS"]))
    return real(request, *more)

engine.review, cores.available = review, lambda: 2
# If a script runs the tests in the background, they inherit that Ctrl-C is ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""
# With this much comment, each file is a batch of its own.
PADDED = CLEAN + "#" * 2**17 + "\n"
HELD = PADDED.replace("metadata:\n  name: ", "metadata:\n  name: held # ", 1)


@pytest.fixture
def folder(tmp_path):
    for name, text in {"a.yaml": PADDED, "b.yaml": HELD, "c.yaml": PADDED}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def fixing(folder, seconds=60):
    return subprocess.Popen(
        [sys.executable, "-c", HOLDING, "fix", "-i", folder],
        env=os.environ | {"SECONDS": str(seconds)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def errors_of(process):
    """Every worker holds the pipes, so they end only once all workers have."""
    return [line for line in process.communicate(timeout=30)[1].splitlines() if "1 repair" not in line]


def test_a_dead_worker_is_one_line_and_harms_no_file(folder):
    with fixing(folder) as process:
        os.kill(int(process.stdout.readline()), signal.SIGKILL)
        [error] = errors_of(process)
    assert (process.returncode, error.startswith("a worker process was ended by signal 9")) == (2, True)
    assert (folder / "a.yaml").read_bytes() in (PADDED.encode(), muster("fix", stdin=PADDED.encode())[1])
    assert [(folder / name).read_text() for name in ("b.yaml", "c.yaml")] == [HELD, PADDED]


def test_ctrl_c_ends_every_process_at_once(folder):
    with fixing(folder) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert errors_of(process) == ["", "Aborted!"]
    assert sorted(os.listdir(folder)) == ["a.yaml", "b.yaml", "c.yaml"]


def test_workers_do_not_outlive_a_parent_that_is_killed(folder):
    with fixing(folder, seconds=0.3) as process:
        process.stdout.readline()
        process.kill()
        assert errors_of(process) == []


@pytest.mark.parametrize(("paths", "affinity"), [(["a.yaml"], "os.sched_getaffinity(0)"), (["."], "[first]")])
def test_a_small_input_or_a_single_core_starts_no_process(folder, paths, affinity):
    code = f"import os; first = min(os.sched_getaffinity(0)); os.sched_setaffinity(0, {affinity});"
    code += "del os.fork; from webhook.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "check", *paths], cwd=folder, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"")


def test_progress_is_shown_only_on_a_terminal_and_then_cleared(folder):
    ours, theirs = pty.openpty()
    output = subprocess.run([MUSTER, "check", folder], stdout=subprocess.PIPE, stderr=theirs).stdout
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
        while more := terminal.read(4096):
            shown += more
    assert b"Checking: 33%" in shown and shown.endswith(b"\x1b[K\r")
    assert muster("check", folder) == (1, output, "")
