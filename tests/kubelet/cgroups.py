"""A new cgroup in each v1 hierarchy, below our own. The node takes it for the root of the machine."""

import os
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.kubelet import Unable

_PREFIX = "muster-kubelet-"
# Without the systemd hierarchy, containerd does not report OOMKilled.
_NEEDED = {"cpu", "cpuacct", "cpuset", "memory", "devices", "freezer", "pids", "systemd"}


@contextmanager
def own():
    """Gives a function that moves its caller into them. They are removed on the way out."""
    parents = _current()
    _remove([group for parent in parents for group in parent.glob(f"{_PREFIX}*") if _is_abandoned(group)])
    groups = [parent / f"{_PREFIX}{os.getpid()}" for parent in parents]

    def join():
        for group in groups:
            (group / "cgroup.procs").write_text(str(os.getpid()))

    try:
        for group in groups:
            _make(group)
        yield join
    finally:
        _remove(groups)


def _current():
    folders, found = [], set()
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controllers, path = line.replace("name=", "").split(":", 2)
        if controllers:
            folders.append(Path("/sys/fs/cgroup", controllers, path.lstrip("/")))
            found.update(controllers.split(","))
    if missing := _NEEDED - found:
        raise Unable(f"it needs cgroup v1, and there is none for {', '.join(sorted(missing))}")
    return folders


def _make(group):
    try:
        group.mkdir()
    except OSError as error:
        raise Unable(f"it cannot make {group}: {error.strerror}") from error
    # A new cpuset is empty, and takes no process.
    for name in ("cpuset.cpus", "cpuset.mems"):
        if (group / name).exists():
            (group / name).write_text((group.parent / name).read_text())


def _is_abandoned(group):
    """A run that got SIGKILL leaves its cgroups, empty."""
    return not Path("/proc", group.name.removeprefix(_PREFIX)).exists()


def _remove(groups):
    """A cgroup is busy until the kernel has ended its last process."""
    deadline = time.monotonic() + 60
    while left := [Path(folder) for group in groups for folder, _, _ in os.walk(group, topdown=False)]:
        if time.monotonic() > deadline:
            raise TimeoutError(f"cannot remove the cgroup {left[0]}")
        for folder in left:
            # runc freezes a container for a moment, and a frozen process cannot die.
            if (folder / "freezer.state").exists():
                (folder / "freezer.state").write_text("THAWED")
            with suppress(OSError):
                folder.rmdir()
        time.sleep(0.1)
