"""`muster serve` as a child process on loopback."""

import http.client
import ssl
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from certs import directory
from webhook.sandbox.processes import Process, free_ports


class LocalWebhook:
    def __init__(self, folder: Path, flags: Sequence[str] = (), env: Mapping[str, str] | None = None) -> None:
        [self.port] = free_ports(1)
        self.url, self.tls_dir = f"https://127.0.0.1:{self.port}", folder / "tls"
        directory.ensure(self.tls_dir)
        serve = [sys.executable, "-m", "webhook", "serve", f"--port={self.port}", f"--tls-dir={self.tls_dir}"]
        # Its scratch folder goes inside ours, because a process that is killed cleans up nothing.
        env = {"TMPDIR": str(folder), **(env or {})}
        self.process = Process([*serve, *flags], folder / "muster.log", env, has_children=True)

    def connection(self, timeout: float = 30) -> http.client.HTTPSConnection:
        context = ssl.create_default_context(cafile=self.tls_dir / directory.CA)
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=timeout, context=context)

    def is_ready(self) -> bool:
        return is_ready(self.connection())


def is_ready(connection: http.client.HTTPConnection) -> bool:
    try:
        with closing(connection):
            connection.request("GET", "/readyz")
            with connection.getresponse() as response:
                return response.status == 200
    except OSError:
        return False
