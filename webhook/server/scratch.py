"""A temporary folder that the next start removes, if its process was killed before it could."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "muster-"


@contextmanager
def scratch_folder(label: str = "") -> Iterator[Path]:
    """It is in use for as long as this process, or a fork of it, holds the lock in it."""
    for earlier in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        _remove_if_abandoned(earlier)
    folder, maker = Path(tempfile.mkdtemp(prefix=_PREFIX + label)), os.getpid()
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # Only now, so that no other start finds it unlocked.
        (folder / "lock").rename(_lock_of(folder))
        try:
            yield folder
        finally:
            # gunicorn's worker is a fork, and leaves through here too.
            if os.getpid() == maker:
                shutil.rmtree(folder, ignore_errors=True)


def _remove_if_abandoned(folder: Path) -> None:
    # A folder that is not ours has no such file, and one that is in use refuses the lock.
    with suppress(OSError):
        if folder.lstat().st_uid == os.geteuid() and not folder.is_symlink():
            with _lock_of(folder).open("r+") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder)


def _lock_of(folder: Path) -> Path:
    """Named after the folder, so that a copy which someone has kept is left alone."""
    return folder / f".{folder.name}.lock"
