"""Has glibc give memory back. By default each thread keeps, for good, the most that it ever used."""

import ctypes
import platform

# From malloc.h.
_MMAP_THRESHOLD, _ARENA_MAX = -3, -8
# A block this large, such as the table of a source's items, goes back to the system when it is freed.
_LARGE_BYTES = 512 * 1024


def share_one_heap() -> None:
    """Call it before any thread starts. They take turns in the interpreter, so none needs its own."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_ARENA_MAX, 1)
        libc.mallopt(_MMAP_THRESHOLD, _LARGE_BYTES)
