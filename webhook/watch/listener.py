"""`/healthz`, `/readyz` and `/metrics`, in plain HTTP."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from webhook.watch.watcher import Watcher


def listen(watcher: Watcher, host: str, port: int) -> int:
    """Answers from a thread of its own, and gives the port."""

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            is_well = {"/healthz": watcher.is_alive, "/readyz": watcher.is_ready, "/metrics": True}.get(path)
            status = 404 if is_well is None else 200 if is_well else 503
            body = b"ok" if is_well else b"no"
            if path == "/metrics":
                body = generate_latest(watcher.metrics.registry)
            self.send_response(status)
            self.send_header("Content-Type", CONTENT_TYPE_PLAIN_0_0_4)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

    server = Server((host, port), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port
