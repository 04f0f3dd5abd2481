"""What `muster serve` leaves in the temporary folder."""

import os
import shutil
import signal
import tempfile

import pytest

from tests.support.kube import eventually
from webhook.sandbox.webhook import LocalWebhook
from webhook.server.scratch import scratch_folder


def test_a_start_removes_the_folder_of_a_killed_server_and_not_that_of_a_live_one(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    servers = []

    def start():
        before = set(tmp_path.glob("muster-*"))
        servers.append(server := LocalWebhook(tmp_path))
        server.process.wait_until(server.is_ready)
        [folder] = set(tmp_path.glob("muster-*")) - before
        return server.process, folder

    def is_left(folder):
        with scratch_folder():
            return folder.exists()

    try:
        (killed, abandoned), (_, in_use) = start(), start()
        assert is_left(abandoned)
        os.killpg(killed.pid, signal.SIGKILL)
        eventually(lambda: not is_left(abandoned))
        assert list(tmp_path.glob("muster-*")) == [in_use]
    finally:
        for server in servers:
            server.process.kill()


@pytest.fixture
def abandoned(tmp_path, monkeypatch):
    """As a killed process leaves it."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with scratch_folder() as folder:
        shutil.copytree(folder, tmp_path / "copy")
    return (tmp_path / "copy").rename(folder)


def test_what_only_looks_like_ours_is_left(tmp_path, abandoned):
    shutil.copytree(abandoned, tmp_path / "muster-backup")
    (tmp_path / "muster-checkout").mkdir()
    (tmp_path / "muster-notes").touch()
    (tmp_path / "muster-link").symlink_to(tmp_path / "muster-backup")
    (tmp_path / "muster-backup/.muster-link.lock").touch()
    before = set(tmp_path.iterdir())
    with scratch_folder():
        pass
    assert set(tmp_path.iterdir()) == before - {abandoned}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away, or could remove it")
def test_another_users_folder_is_left(abandoned):
    os.chown(abandoned, 12345, 12345)
    with scratch_folder():
        assert abandoned.exists()
