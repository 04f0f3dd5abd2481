"""A mock API server, which refuses, throttles or sends huge objects on cue."""

import json
import re
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.kube import eventually
from webhook.catalog import SOURCES
from webhook.cluster import mirror, served
from webhook.cluster.api import connect
from webhook.cluster.live import LiveView

WATCHABLE = [source for source in SOURCES if not source.command_line_only]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        resource, query = url.path.rpartition("/")[2], dict(parse_qsl(url.query))
        if re.fullmatch("/apis/[^/]+/[^/]+", url.path):
            return self.describe(url.path.removeprefix("/apis/"))
        self.server.paths.add(url.path)
        verb = "watch" if "watch" in query else "list"
        self.server.calls.append((resource, verb, query.get("continue"), time.monotonic()))
        status = self.server.status(resource, verb, query)
        items, start = self.server.items_at(url.path), int(query.get("continue", 0))
        end = start + int(query.get("limit", 0))
        metadata = {"resourceVersion": "1", "continue": str(end) if end < len(items) else ""}
        self.send_response(status)
        if status == 429:
            self.send_header("Retry-After", "1")
        self.end_headers()
        if verb == "list":
            body = {"minor": "34", "metadata": metadata, "items": items[start:end]}
            with suppress(OSError):
                for piece in json.JSONEncoder().iterencode(body):
                    self.wfile.write(piece.encode())

    def describe(self, api_version):
        served, status = self.server.served.get(api_version), self.server.status("discovery", "get", {})
        self.send_response(404 if status == 200 and served is None else status)
        self.end_headers()
        self.wfile.write(json.dumps({"resources": [{"name": name} for name in served or ()]}).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def mock_api(tmp_path, monkeypatch):
    """Its watches end at once, so a mirror comes back often."""
    monkeypatch.setattr(mirror, "_LONGEST_PAUSE", 0.25)
    monkeypatch.setattr(served, "_FRESH_SECONDS", 0)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.calls, mock.paths, mock.status = [], set(), lambda *_: 200
        # By a collection's path, or by its resource alone.
        mock.items = {}
        mock.items_at = lambda path: mock.items.get(path) or mock.items.get(path.rpartition("/")[2], [])
        mock.served = {}
        for source in SOURCES:
            mock.served.setdefault(source.api_versions[0], []).append(source.resource)
        config = {
            "clusters": [{"name": "a", "cluster": {"server": f"http://127.0.0.1:{mock.server_port}"}}],
            "contexts": [{"name": "a", "context": {"cluster": "a"}}],
            "current-context": "a",
        }
        (tmp_path / "kubeconfig").write_text(json.dumps(config))
        api, mock.stop = connect(str(tmp_path / "kubeconfig")), threading.Event()

        def view(sources=WATCHABLE):
            live = LiveView(api, tmp_path, sources)
            live.start(mock.stop)
            eventually(lambda: live.synced)
            return live

        mock.api, mock.view = api, view
        threading.Thread(target=mock.serve_forever, args=(0.05,), daemon=True).start()
        yield mock
        mock.stop.set()
        mock.shutdown()
        api.close()
