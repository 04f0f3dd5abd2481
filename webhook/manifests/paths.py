"""The files that paths name."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import PurePath

from webhook.manifests.inputs import STDIN, SUFFIXES


def expand(paths: Iterable[str]) -> list[str]:
    """The files that the paths name. A folder gives its manifests at any depth, hidden ones excepted."""
    names = []

    def unreadable(error: OSError) -> None:
        names.append(error.filename)  # Reading it reports the error.

    for path in paths:
        if path == STDIN or not os.path.isdir(path):
            names.append(path)
            continue
        for folder, folders, files in os.walk(path, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            manifests = [name for name in sorted(files) if name.lower().endswith(SUFFIXES) and name[0] != "."]
            names.extend(filter(_is_no_special_file, (os.path.join(folder, name) for name in manifests)))
    return list(dict.fromkeys(names))


def _is_no_special_file(path: str) -> bool:
    """Reading a pipe or a device could wait for ever. A broken link is kept, so that it is reported."""
    return os.path.isfile(path) or not os.path.exists(path)


def is_excluded(name: str, patterns: Iterable[str]) -> bool:
    """A pattern may match any run of the path's parts, so a folder's name excludes all that is in it."""
    path = PurePath(name).as_posix()
    wanted = (PurePath(pattern).as_posix().removeprefix("**/").strip("/") for pattern in patterns)
    return any(fnmatchcase(f"/{path}/", f"*/{pattern}/*") for pattern in wanted)
