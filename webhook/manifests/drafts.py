"""Giving a file new contents in one step, with nothing else about it changed, or not at all.

A draft beside the file takes its place, since a write to the file itself could be cut short.
"""

import ctypes
import errno
import fcntl
import os
import signal
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from webhook.manifests.inputs import InputError, InputFile

_DRAFT = ".muster-draft-"
_CHANGED = "it was changed while muster ran"
_ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
# The kernel derives these from the contents.
_DIGESTS = ("security.evm", "security.ima")
# COPYFILE_ACL | COPYFILE_XATTR
_MACOS_ATTRIBUTES = 1 | 4
# RENAME_EXCHANGE, and on macOS RENAME_SWAP
_EXCHANGE = 2
_AT_FDCWD = -100
_LIBC = ctypes.CDLL(None, use_errno=True)


class Refusal(Exception):
    """Why the file is left as it is."""


def replace(file: InputFile, text: str) -> bool:
    """False if it holds `text` already, as when it was named twice. A symbolic link is followed."""
    target, new = Path(os.path.realpath(file.name)), file.encode(text)
    try:
        if not stat.S_ISREG(os.stat(file.name).st_mode):
            raise Refusal("it is not a regular file")
        try:
            _rewrite(target, file.encode(file.text), new)
        except Refusal:
            if target.read_bytes() != new:
                raise
            return False
    except Refusal as refusal:
        raise InputError(file.name, f"left as it is: {refusal}") from None
    except OSError as error:
        raise InputError(file.name, f"cannot write it: {error.strerror}") from None
    return True


def _rewrite(target: Path, old: bytes, new: bytes) -> None:
    before = target.stat()
    # `access` alone would let root write anything.
    if not (before.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise Refusal("it is read-only")
    if before.st_nlink > 1:
        raise Refusal("it has another hard link, which would keep the old text")
    with _uninterrupted(), _draft_in(target.parent) as (path, draft):
        draft.write(new)
        draft.flush()
        _copy_attributes(target, before, draft.fileno())
        os.fsync(draft.fileno())
        # The contents too, since two edits can have one timestamp.
        if target.read_bytes() != old or _version(target.stat()) != _version(before):
            raise Refusal(_CHANGED)
        _put_in_place(Path(path), target, old)


def _put_in_place(draft: Path, target: Path, old: bytes) -> None:
    """A rename can wait for the disk. Swapping the two keeps what was saved in that time."""
    if not _swap(bytes(draft), bytes(target)):
        # NFS, for one, cannot swap.
        target.stat()  # A file that was deleted stays so.
        os.replace(draft, target)
        return
    # Another run may have taken the old file, under the draft's name, for a dead draft.
    with suppress(FileNotFoundError):
        if draft.read_bytes() != old:
            os.replace(draft, target)
            raise Refusal(_CHANGED)


def remove_dead_drafts(names: Iterable[str]) -> None:
    """What a killed run left beside these files. One that is still running holds a lock on its draft."""
    for folder in {Path(os.path.realpath(name)).parent for name in names}:
        for path in filter(os.path.isfile, folder.glob(_DRAFT + "?" * 8)):
            with suppress(OSError), open(path, "rb") as draft:
                fcntl.flock(draft, fcntl.LOCK_SH | fcntl.LOCK_NB)
                path.unlink()


def _version(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_ctime_ns, status.st_mode, status.st_nlink


@contextmanager
def _uninterrupted() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDING_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _draft_in(folder: Path) -> Iterator[tuple[str, BinaryIO]]:
    while True:
        descriptor, path = tempfile.mkstemp(prefix=_DRAFT, dir=folder)
        try:
            with open(descriptor, "wb") as draft:
                # Where there are no locks, no other run can take the draft for a dead one either.
                with suppress(OSError):
                    fcntl.flock(draft, fcntl.LOCK_EX)
                # Another run may have removed it before it was locked.
                if os.path.exists(path):
                    yield path, draft
                    return
        finally:
            Path(path).unlink(missing_ok=True)


def _copy_attributes(source: Path, status: os.stat_result, draft: int) -> None:
    wanted = status.st_uid, status.st_gid, status.st_mode
    try:
        if _permissions(draft)[:2] != wanted[:2]:
            os.fchown(draft, status.st_uid, status.st_gid)
    except OSError:
        raise Refusal("you may not give a new file its owner and group") from None
    try:
        _copy_extended_attributes(source, draft)
    except OSError as error:
        raise Refusal(f"its ACL or extended attributes cannot be kept: {error.strerror}") from None
    # On NFS, even setting the mode that a file has can rewrite its ACL.
    if _permissions(draft) != wanted:
        os.fchmod(draft, stat.S_IMODE(status.st_mode))
    if _permissions(draft) != wanted:
        raise Refusal("its owner, group and mode cannot be kept")


def _permissions(descriptor: int) -> tuple[int, int, int]:
    status = os.fstat(descriptor)
    return status.st_uid, status.st_gid, status.st_mode


if sys.platform == "darwin":

    def _swap(one: bytes, other: bytes) -> bool:
        return not _LIBC.renamex_np(one, other, _EXCHANGE)

    def _copy_extended_attributes(source: Path, draft: int) -> None:
        with open(source, "rb") as file:
            if _LIBC.fcopyfile(file.fileno(), draft, None, _MACOS_ATTRIBUTES):
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

else:

    def _swap(one: bytes, other: bytes) -> bool:
        rename = getattr(_LIBC, "renameat2", None)
        return rename is not None and not rename(_AT_FDCWD, one, _AT_FDCWD, other, _EXCHANGE)

    def _copy_extended_attributes(source: Path, draft: int) -> None:
        """An ACL is one of them. The draft may have inherited one from its folder."""
        wanted, inherited = _extended_attributes(source), _extended_attributes(draft)
        for name in inherited.keys() - wanted.keys():
            os.removexattr(draft, name)
        for name, value in wanted.items() - inherited.items():
            os.setxattr(draft, name, value)

    def _extended_attributes(file: Path | int) -> dict[str, bytes]:
        try:
            names = os.listxattr(file)
        except OSError as error:
            if error.errno != errno.ENOTSUP:
                raise
            return {}
        return {name: os.getxattr(file, name) for name in names if name not in _DIGESTS}
