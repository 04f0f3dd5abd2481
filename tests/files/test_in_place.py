"""`fix --in-place` changes a file's text and nothing else, or leaves the file and says why."""

import os
import resource
import signal
import struct
import subprocess
import sys

import pytest

from tests.files.test_reading import CLEAN
from tests.support.commands import muster
from tests.support.paths import MUSTER

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")

# It stops before the first call of a function, until a line comes on standard input.
PAUSING = """
import os, signal, sys
from webhook import engine
from webhook.cli import main
from webhook.manifests import drafts

owner, name = {"review": engine, "fsync": os, "_swap": drafts}[sys.argv[1]], sys.argv.pop(1)
real = getattr(owner, name)

def pause(*args):
    setattr(owner, name, real)
    print(flush=True)
    sys.stdin.readline()
    return real(*args)

setattr(owner, name, pause)
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""
NO_ID = 0xFFFFFFFF
# user::rw- user:1234:rw- group::r-- mask::rw- other::---
ACL = struct.pack("<I", 2) + b"".join(
    struct.pack("<HHI", *entry)
    for entry in [(1, 6, NO_ID), (2, 6, 1234), (4, 4, NO_ID), (0x10, 6, NO_ID), (0x20, 0, NO_ID)]
)


@pytest.fixture(scope="module")
def fixed():
    return muster("fix", stdin=CLEAN.encode())[1].decode()


@pytest.fixture
def job(tmp_path):
    for name in ("job.yaml", "other.yaml"):
        (tmp_path / name).write_text(CLEAN)
    return tmp_path / "job.yaml"


def texts(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def attributes(path):
    status = path.stat()
    return status.st_uid, status.st_gid, status.st_mode, {n: os.getxattr(path, n) for n in os.listxattr(path)}


def paused(before, folder):
    command, pipe = (
        [sys.executable, "-c", PAUSING, before, "fix", "-i", "job.yaml", "other.yaml"],
        subprocess.PIPE,
    )
    process = subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
    assert process.stdout.readline() == "\n"
    return process


def test_an_acl_and_extended_attributes_are_kept(job, fixed):
    os.setxattr(job, "system.posix_acl_access", ACL)
    os.setxattr(job, "user.origin", b"\x00team-a")
    before = attributes(job)
    assert muster("fix", "-i", job)[0] == 0
    assert (job.read_text(), attributes(job)) == (fixed, before)


def test_a_file_does_not_gain_its_folders_default_acl(job, fixed):
    os.setxattr(job.parent, "system.posix_acl_default", ACL)
    before = attributes(job)
    assert muster("fix", "-i", job)[0] == 0
    assert (job.read_text(), attributes(job)) == (fixed, before)


@as_root
def test_the_owner_the_group_and_every_bit_of_the_mode_are_kept(job, fixed):
    os.chown(job, 1234, 5678)
    job.chmod(0o6750)
    assert muster("fix", "-i", job)[0] == 0
    assert (job.read_text(), attributes(job)[:3]) == (fixed, (1234, 5678, 0o106750))


@as_root
def test_someone_who_may_not_give_files_away_keeps_their_own_group_and_leaves_a_colleagues_file(job, fixed):
    other = job.with_name("other.yaml")
    os.chown(job, 1234, 5678)
    os.chown(other, 0, 5678)
    job.chmod(0o664)
    command = ["setpriv", "--groups=5678", "--bounding-set=-all", "--inh-caps=-all", MUSTER, "fix", "-i", "."]
    done = subprocess.run(command, cwd=job.parent, capture_output=True, text=True)
    assert "job.yaml: left as it is: you may not give a new file its owner and group" in done.stderr
    assert (done.returncode, texts(job.parent)) == (2, {"job.yaml": CLEAN, "other.yaml": fixed})
    assert attributes(other)[:2] == (0, 5678)


def test_a_read_only_file_is_left_and_is_an_error_only_if_it_needs_repair(job, fixed):
    job.chmod(0o444)
    status, _, errors = muster("fix", "-i", "job.yaml", "other.yaml", cwd=job.parent)
    assert (status, errors) == (2, "job.yaml: left as it is: it is read-only\nother.yaml: 1 repair\n")
    assert texts(job.parent) == {"job.yaml": CLEAN, "other.yaml": fixed}
    job.with_name("other.yaml").chmod(0o444)
    assert muster("fix", "-i", job.with_name("other.yaml")) == (0, b"", "")


def test_hard_links_are_not_split(job, fixed):
    job.with_name("twin.yaml").hardlink_to(job)
    status, _, errors = muster("fix", "-i", job.parent)
    assert (status, errors.count("left as it is: it has another hard link"), job.stat().st_nlink) == (2, 2, 2)
    assert texts(job.parent) == {"job.yaml": CLEAN, "twin.yaml": CLEAN, "other.yaml": fixed}


def test_a_file_under_several_names_is_repaired_once(job, fixed):
    job.with_name("link.yaml").symlink_to(job.name)
    outcome = muster("fix", "-i", "link.yaml", "job.yaml", "./job.yaml", job, cwd=job.parent)
    assert outcome == (0, b"", "link.yaml: 1 repair\n")
    assert (job.read_text(), job.with_name("link.yaml").is_symlink()) == (fixed, True)


def test_a_pipe_is_not_replaced():
    outcome = muster("fix", "-i", "/dev/stdin", stdin=CLEAN.encode())
    assert outcome == (2, b"", "/dev/stdin: left as it is: it is not a regular file\n")


EDITED = CLEAN.replace("Job", "Jab")


def edit_in_disguise(path):
    """Of the same size, and with the same time."""
    before = path.stat()
    path.write_text(EDITED)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def save_by_renaming(path):
    path.with_name("new").write_text(EDITED)
    path.with_name("new").replace(path)


@pytest.mark.parametrize("moment", ["review", "fsync"])
@pytest.mark.parametrize("edit", [edit_in_disguise, save_by_renaming, os.unlink, lambda p: p.chmod(0o444)])
def test_what_is_done_to_a_file_meanwhile_stands(job, fixed, edit, moment):
    with paused(moment, job.parent) as process:
        edit(job)
        left = {job.name: job.read_text()} if job.exists() else {}
        errors = process.communicate("\n")[1]
    assert (process.returncode, errors.startswith("job.yaml: ")) == (2, True)
    assert texts(job.parent) == left | {"other.yaml": fixed}


@pytest.mark.parametrize("edit", [edit_in_disguise, save_by_renaming, os.unlink])
def test_so_does_an_edit_after_the_last_look(job, fixed, edit):
    test_what_is_done_to_a_file_meanwhile_stands(job, fixed, edit, "_swap")


def test_a_repair_that_another_run_made_meanwhile_is_no_error(job, fixed):
    with paused("fsync", job.parent) as process:
        assert muster("fix", "-i", job.parent)[0] == 0
        assert (process.communicate("\n")[1], process.returncode) == ("", 0)
    assert texts(job.parent) == {"job.yaml": fixed, "other.yaml": fixed}


def test_a_file_that_is_saved_unchanged_meanwhile_is_repaired(job, fixed):
    with paused("review", job.parent) as process:
        job.write_text(CLEAN)
        process.communicate("\n")
    assert (process.returncode, job.read_text()) == (0, fixed)


def test_a_write_that_is_cut_short_loses_nothing(job, fixed):
    long = CLEAN + "#" * 2**17
    job.write_text(long)
    done = subprocess.run(
        [MUSTER, "fix", "-i", job.parent],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**17, 2**17)),
    )
    assert (done.returncode, b"job.yaml: cannot write it: File too large" in done.stderr) == (2, True)
    assert texts(job.parent) == {"job.yaml": long, "other.yaml": fixed}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_waits_until_the_file_in_hand_is_done(job, fixed, number):
    with paused("fsync", job.parent) as process:
        process.send_signal(number)
        process.communicate("\n")
    assert process.returncode
    assert texts(job.parent) == {"job.yaml": fixed, "other.yaml": CLEAN}


def test_the_next_run_removes_the_draft_of_a_killed_one_and_not_of_a_live_one(job, fixed):
    with paused("fsync", job.parent) as process:
        [draft] = job.parent.glob(".*")
        assert muster("fix", "-i", job.with_name("other.yaml"))[0] == 0
        process.kill()
    assert draft.exists()
    job.with_name(".muster-notes").write_text("mine")
    assert muster("fix", "-i", job.with_name("other.yaml"))[0] == 0
    assert texts(job.parent) == {"job.yaml": CLEAN, "other.yaml": fixed, ".muster-notes": "mine"}
