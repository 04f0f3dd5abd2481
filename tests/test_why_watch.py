"""`muster why --watch` on a recorded cluster that fails for a moment."""

from unittest import mock

from tests.support.recordings import Recorded
from webhook.cli import why_watch
from webhook.cluster import installed
from webhook.cluster.api import ApiError


def test_a_watch_outlasts_a_failure_to_read_the_settings(monkeypatch):
    cluster = Recorded("behind-running-job")

    def finish(_):
        if find.call_count == 2:
            cluster.one("Job", "train")["status"]["conditions"] = [{"type": "Complete", "status": "True"}]

    find = mock.Mock(side_effect=[None, ApiError(503, "the server is shutting down"), None])
    monkeypatch.setattr(installed, "find", find)
    monkeypatch.setattr(why_watch, "_sleep", finish)
    monkeypatch.setattr(why_watch, "_LONGEST_PAUSE", 0)
    monkeypatch.setattr(why_watch.signal, "signal", mock.Mock())
    status, output = cluster.run("why", "--watch", "job/train", "-n", "research")
    assert (status, output.splitlines()[-1].endswith("has finished.")) == (0, True)
