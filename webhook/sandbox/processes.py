"""Child processes that log to a file and do not outlive their parent."""

import ctypes
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from webhook.sandbox import SandboxError

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [bound.getsockname()[1] for bound in sockets]


class Process:
    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        env: Mapping[str, str] | None = None,
        has_children: bool = False,
    ) -> None:
        self.log, self._has_children = log, has_children
        with log.open("ab") as output:
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env={**os.environ, **(env or {})},
                # Ctrl-C reaches only the parent, which then stops its children in order.
                start_new_session=True,
                preexec_fn=(lambda: _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)) if _prctl else None,
            )
        self.pid = self._child.pid

    def is_running(self) -> bool:
        return self._child.poll() is None

    def wait_until(self, ready: Callable[[], object], seconds: float = 90) -> None:
        deadline = time.monotonic() + seconds
        while not ready():
            if not self.is_running():
                raise self.failure(f"exited with status {self._child.returncode}")
            if time.monotonic() > deadline:
                raise self.failure(f"was not ready after {seconds:.0f} s")
            time.sleep(0.1)

    def failure(self, what: str) -> SandboxError:
        tail = self.log.read_text(errors="replace").splitlines()[-10:]
        return SandboxError("\n".join([f"{self.log.stem} {what}. Its log ends:", *tail]))

    def terminate(self, seconds: float = 30) -> int:
        """SIGTERM, and its exit status."""
        self._child.terminate()
        return self._child.wait(seconds)

    def kill(self) -> None:
        """End it and its own children at once. Nothing in a sandbox is worth saving."""
        if self._has_children and self.is_running():
            # It is given a moment to collect them, or they would linger as zombies.
            self._child.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(3)
        if self._child.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self._child.wait()
