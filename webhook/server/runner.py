"""gunicorn's set-up: one worker, which the arbiter replaces if it dies.

Connections stick to a worker, and one worker means one cluster view and plain metrics. Scale by replicas.
"""

import gc
import logging
import math
import sys
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from webhook.server.connection import REQUEST_SECONDS
from webhook.server.options import Options

# A review gives up the interpreter's lock at each read and write, and waits this long to get it back
# from a thread that is busy with a relist. The default is 5 ms.
_SWITCH_INTERVAL = 0.0005


class _RootLogger(Logger):  # type: ignore[misc]
    """Sends gunicorn's own lines through our formatter."""

    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.INFO)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, options: Options) -> None:
        self._options = options
        self.shutdown_delay = options.shutdown_delay
        super().__init__()

    def load_config(self) -> None:
        host = self._options.host
        configuration = {
            "bind": f"[{host}]:{self._options.port}" if ":" in host else f"{host}:{self._options.port}",
            "worker_class": "webhook.server.worker.AdmissionWorker",
            "workers": 1,
            "graceful_timeout": math.ceil(self.shutdown_delay + REQUEST_SECONDS + 2),
            "logger_class": _RootLogger,
            # The root file system is read-only in the chart, and there is no home folder.
            "worker_tmp_dir": str(self._options.scratch),
            "control_socket_disable": True,
        }
        for key, value in configuration.items():
            self.cfg.set(key, value)

    def load(self) -> WSGIApplication:
        # Imported here, in the worker, to keep the arbiter small.
        from webhook.server.assembly import assemble
        from webhook.server.memory import share_one_heap

        share_one_heap()
        app, self.tls_context = assemble(self._options)
        sys.setswitchinterval(_SWITCH_INTERVAL)
        # What has been loaded stays for good, and walking it would make each full collection a pause.
        gc.freeze()
        # Decoding one review makes hundreds of maps, which reference counts free without any collection.
        gc.set_threshold(10_000)
        return app
