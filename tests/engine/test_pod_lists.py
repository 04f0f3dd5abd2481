"""A list of pods gives the same pods wherever it is cut, and whatever of them is left unread."""

import json

import pytest

from tests.support import builders as b
from tests.support import evidence as e
from webhook.cluster.api import ApiError
from webhook.cluster.pod_lists import all_pods
from webhook.why.pods import read_pod

JOB = e.stored(b.job(b.sized(cpu=1)))
LIKE_A_CUT = '"},{"metadata":{"name":"x"}}'
SIDECAR = {"name": "proxy", "restartPolicy": "Always", "resources": {"requests": {"cpu": "2"}}}
CLAIM = {"name": "v", "ephemeral": {"volumeClaimTemplate": {"metadata": {"labels": {"a": "b"}}}}}
PODS = [
    {key: pod[key] for key in ("metadata", "spec", "status")}
    for pod in (
        e.pod("plain", JOB, e.RUNNING, gpus=2),
        e.pod("sidecar", JOB, e.RUNNING, initContainers=[SIDECAR], overhead={"cpu": "250m"}),
        e.pod("budget", None, e.SUCCEEDED, resources={"requests": {"cpu": "8"}}, volumes=[CLAIM, CLAIM]),
        e.pod("pending", JOB, e.unschedulable(LIKE_A_CUT), node=""),
        e.pod("crashing", JOB, e.in_state("Running", waiting={"reason": "CrashLoopBackOff"})),
        b.with_metadata(
            e.pod("leaving", JOB, e.RUNNING),
            deletionTimestamp=e.ago(1),
            labels={"jobset.sigs.k8s.io/jobset-name": "sweep"},
        ),
    )
]


class Server:
    host = "the server"

    def __init__(self, text, size):
        self._pieces = [text[start : start + size] for start in range(0, len(text), size)]

    def stream(self, _path, _query):
        return iter(self._pieces)


def listing(pods, **style):
    style = style or {"separators": (",", ":")}
    return json.dumps({"kind": "PodList", "metadata": {}, "items": pods}, **style).encode()


@pytest.mark.parametrize("style", [{}, {"indent": 2}, {"sort_keys": True, "separators": (",", ":")}])
def test_each_pod_is_what_its_whole_object_gives(style):
    for size in [*range(1, 200), 2**20]:
        assert all_pods(Server(listing(PODS, **style), size)) == list(map(read_pod, PODS)), size


@pytest.mark.parametrize("items", [[], None])
def test_no_pods(items):
    assert all_pods(Server(listing(items), 7)) == []


@pytest.mark.parametrize("text", [listing(PODS)[:-900], b"<html>", b"{}"])
def test_what_is_cut_off_or_is_no_list_is_an_error(text):
    with pytest.raises(ApiError, match="no list of pods from the server"):
        all_pods(Server(text, 500))
