"""`muster watch` with no threads, on a cluster that is a dict, by a clock that jumps."""

import copy
import math
import sys
import time
from datetime import UTC, datetime
from types import SimpleNamespace

from prometheus_client import generate_latest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.evidence import NODE
from tests.support.kube import resource_of
from webhook.catalog import SOURCES
from webhook.catalog.snapshot import Snapshot, view_in
from webhook.cluster.api import ApiError, collection
from webhook.cluster.mirror import Mirror
from webhook.cluster.served import Served
from webhook.settings import DEFAULTS
from webhook.watch import watcher

# How long Kubernetes keeps an Event after its last write.
EVENT_TTL = 3600


def samples_in(text, name):
    """By the values of their labels, in the order of the labels' names."""
    return {
        tuple(value for _, value in sorted(sample.labels.items())): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == name
    }


def _place(obj):
    resource = obj["apiVersion"].rpartition("/")[0], resource_of(obj)
    return resource, obj["metadata"].get("namespace", ""), obj["metadata"]["name"]


class Cluster:
    """It is the API server, the clock, and the signal to stop."""

    def __init__(self, monkeypatch, objects, nodes=(NODE,)):
        self.now, self._objects, self._changed, self._mirrors = time.time(), {}, set(), []
        # Each write's time, method and namespace; and the error that a namespace's writes get.
        self.requests, self.errors, self._expiry = [], {}, {}
        self.put(*nodes, *objects)
        closed = [source.name for source in SOURCES if source.command_line_only]
        readable = [each for each in objects if each["kind"] not in ("Secret", "ConfigMap")]
        view = view_in(Snapshot((1, 34), unreadable=closed, objects=[*nodes, *readable]))
        live = SimpleNamespace(as_built=view, mirrors={}, synced=True, start=lambda stop: None)
        monkeypatch.setattr(watcher, "LiveView", lambda *_: live)
        monkeypatch.setattr(Served, "first_served", lambda _, versions, resource: versions[0])
        monkeypatch.setattr(Mirror, "start", lambda mirror, stop: self._follow(mirror))
        self._set_clocks(monkeypatch)
        self.restart()

    def _set_clocks(self, monkeypatch):
        clock = SimpleNamespace(time=lambda: self.now, monotonic=lambda: self.now, thread_time=lambda: 0)
        calendar = SimpleNamespace(
            now=lambda zone: datetime.fromtimestamp(self.now, zone), fromtimestamp=datetime.fromtimestamp
        )
        for module in [each for name, each in sys.modules.items() if name.startswith("webhook.watch.")]:
            for name, fake in (("time", clock), ("datetime", calendar)):
                if hasattr(module, name):
                    monkeypatch.setattr(module, name, fake)

    def restart(self, summary=None, settings=DEFAULTS):
        self._mirrors, self.watcher = [], watcher.Watcher(self, settings, summary)

    def run(self, seconds, step=0):
        """`step` makes each pause at least that long."""
        self._until, self._step = self.now + seconds, step
        self._deliver()
        self.watcher.run(self)
        return self

    def ago(self, seconds=0):
        return datetime.fromtimestamp(self.now - seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def put(self, *objects):
        for obj in objects:
            place = _place(obj)
            self._objects[place] = obj | {"metadata": {"uid": place[2]} | obj["metadata"]}
            self._changed.add(place[0])

    def delete(self, *objects):
        for obj in objects:
            del self._objects[_place(obj)]
            self._changed.add(_place(obj)[0])

    def events(self, about=None):
        """muster's, the oldest first."""
        return [
            each
            for each in self._objects.values()
            if each.get("reportingComponent") == "muster"
            and (about is None or each["involvedObject"]["uid"] == about["metadata"]["uid"])
        ]

    def told(self, about=None):
        """The reason of each, with the rule that its note begins with."""
        notes = [(each["reason"], each["message"].split()[0]) for each in self.events(about)]
        return [f"{reason} {word}" if word.startswith("[") else reason for reason, word in notes]

    def metric(self, name):
        return samples_in(generate_latest(self.watcher.metrics.registry).decode(), f"muster_{name}")

    def mirror_of(self, resource):
        return next(each for each in self._mirrors if each._path.endswith(f"/{resource}"))

    def _follow(self, mirror):
        if mirror not in self._mirrors:
            self._mirrors.append(mirror)
            self._list(mirror)

    def _list(self, mirror):
        mirror._list()
        mirror._open_by = math.inf

    def _deliver(self):
        for place in [place for place, at in self._expiry.items() if at <= self.now]:
            del self._expiry[place]
            self.delete(self._objects[place])
        changed, self._changed = self._changed, set()
        for mirror in self._mirrors if changed else ():
            if _resource_at(mirror._path) in changed:
                self._list(mirror)

    # What the watcher calls.

    def is_set(self):
        return self.now >= self._until

    def wait(self, seconds):
        self.now += max(seconds, self._step, 0.001)
        self._deliver()

    def find(self, path):
        return None

    def pages(self, path, *_, **__):
        wanted = _resource_at(path)
        items = [obj for place, obj in self._objects.items() if place[0] == wanted]
        yield {"items": copy.deepcopy(items), "metadata": {"resourceVersion": "1"}}

    def merge(self, path, patch):
        return self.request("PATCH", path, patch)

    def request(self, method, path, body):
        namespace = path.split("/")[4]
        self.requests.append((self.now, method, namespace))
        if namespace in self.errors:
            raise self.errors[namespace]
        name = body["metadata"]["name"] if method == "POST" else path.rpartition("/")[2]
        assert path.startswith(collection("v1", "events", namespace))
        place = ("", "events"), namespace, name
        if (place in self._objects) == (method == "POST"):
            raise ApiError(409 if method == "POST" else 404, name)
        if method == "POST":
            metadata = body["metadata"] | {"namespace": namespace}
            body = body | {"apiVersion": "v1", "kind": "Event", "metadata": metadata}
        self.put(self._objects.get(place, {}) | body)
        self._expiry[place] = self.now + EVENT_TTL
        return self._objects[place]


def _resource_at(path):
    parts = path.split("/")
    return parts[2] if parts[1] == "apis" else "", parts[-1]
