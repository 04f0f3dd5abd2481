"""The files that are passed over: those that the user excludes, and a chart's unrendered templates."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import PurePath

from webhook.manifests.inputs import InputFile


def is_excluded(name: str, patterns: Iterable[str]) -> bool:
    """A pattern may match any run of the path's parts, so a folder's name excludes all that is in it."""
    path = PurePath(name).as_posix()
    wanted = (PurePath(pattern).as_posix().removeprefix("**/").strip("/") for pattern in patterns)
    return any(fnmatchcase(f"/{path}/", f"*/{pattern}/*") for pattern in wanted)


def is_helm_template(file: InputFile) -> bool:
    if "{{" not in file.text:
        return False
    folders = PurePath(os.path.abspath(file.name)).parents
    return any(each.name == "templates" and os.path.isfile(each.with_name("Chart.yaml")) for each in folders)
