"""The file that a rendered object was made from, as Helm and kustomize tell it."""

import glob
import re
from functools import cache
from pathlib import Path, PurePosixPath

from webhook.fields import annotations_of, as_text
from webhook.manifests.kustomization import text_in
from webhook.manifests.reviewer import Reviewed

_OF_HELM = re.compile(r"^# Source: (\S[^\r\n]*/templates/[^\r\n]*?)\s*$", re.MULTILINE)
# With `buildMetadata: [originAnnotations]`. It is YAML, and one from another repository also has `repo`.
_ORIGIN = "config.kubernetes.io/origin"
_FIELD = re.compile(r"^(path|repo): ['\"]?(.*?)['\"]?$", re.MULTILINE)


def source_of(item: Reviewed) -> str:
    """Empty if nothing says."""
    origin = dict(_FIELD.findall(as_text(annotations_of(item.result.object).get(_ORIGIN))))
    if "path" in origin:
        return "//".join(filter(None, (origin.get("repo"), origin["path"])))
    found = _OF_HELM.findall(item.source.text, 0, item.document.start)
    return found[-1] if found else ""


@cache
def from_here(source: str) -> str:
    """Helm's path starts at the chart's name, and kustomize's at its folder. Empty if several files fit."""
    parts = [part for part in PurePosixPath(source).parts if part not in ("..", "/")]
    if "//" in source or not parts:
        return source
    # A chart's folder may have another name than the chart.
    named = re.compile(rf"^name: *['\"]?{re.escape(parts[0])}['\"]?\s*$", re.MULTILINE)
    charts = [each.parent for each in Path().glob("**/Chart.yaml") if named.search(text_in(str(each)))]
    found = [path for chart in charts if (path := chart.joinpath(*parts[1:])).is_file()]
    found = found or list(Path().glob("**/" + glob.escape("/".join(parts))))
    if not found:
        return source
    return found[0].as_posix() if len(found) == 1 else ""
