"""The gunicorn worker: an event loop of connections, with deadlines and a drain before it exits.

None of the stock workers will do. gthread lets a few stalled clients take every thread, gevent lets
one busy connection starve the rest, and none keeps serving after SIGTERM or sees a new certificate.
"""

import asyncio
import math
import os
import signal
import time

import uvloop
from gunicorn.workers.base import Worker

from webhook.server.connection import REQUEST_SECONDS, Connection, Listener

_TICK = 0.25
# After the listener closes, a connection that was just accepted gets this long to start its request.
_LAST_CALL = 0.5


class AdmissionWorker(Worker):  # type: ignore[misc]
    """Its application provides `tls_context` and `shutdown_delay`."""

    def run(self) -> None:
        uvloop.run(self._serve())

    async def _serve(self) -> None:
        loop, listener = asyncio.get_running_loop(), Listener(self.wsgi)
        stop_at = math.inf

        def drain() -> None:
            # Kubernetes sends SIGTERM before every node has stopped routing to this pod.
            nonlocal stop_at
            listener.draining, stop_at = True, min(stop_at, time.monotonic() + self.app.shutdown_delay)

        loop.add_signal_handler(signal.SIGTERM, drain)
        for hasty in (signal.SIGINT, signal.SIGQUIT):
            loop.add_signal_handler(hasty, os._exit, 0)
        if not self.alive:  # SIGTERM came while the application was loading.
            drain()
        servers = [
            await loop.create_server(
                lambda: Connection(listener),
                sock=bound.sock,
                backlog=self.cfg.backlog,
                ssl=self.app.tls_context,
                ssl_handshake_timeout=REQUEST_SECONDS,
            )
            for bound in self.sockets
        ]
        while time.monotonic() < stop_at and self.ppid == os.getppid():
            await self._tick(listener)
        for server in servers:
            server.close()
        listener.draining = True
        await asyncio.sleep(_LAST_CALL)
        while any(connection.busy or not connection.is_flushed() for connection in listener.connections):
            await self._tick(listener)

    async def _tick(self, listener: Listener) -> None:
        self.notify()
        now = time.monotonic()
        for connection in [connection for connection in listener.connections if connection.deadline < now]:
            connection.expire()
        await asyncio.sleep(_TICK)
