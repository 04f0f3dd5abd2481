"""Writing the gang's figures and our records on the workload, within the API server's size limit."""

from typing import Final

from webhook import annotations, records
from webhook.editor import Editor
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, annotations_of
from webhook.gang.peak import max_resources
from webhook.gang.sizing import Gang
from webhook.kinds.workload import Workload
from webhook.resources import amounts

_PATH: Final = ("metadata", "annotations")
_MOST_REASONS: Final = 10

# By annotation. None is for one that is to be absent.
Figures = dict[str, str | None]


def figures(workload: Workload, gang: Gang) -> Figures:
    reasons = gang.incomplete[:_MOST_REASONS]
    if more := len(gang.incomplete) - len(reasons):
        reasons.append(f"and {more} more")
    devices, most = gang.devices, max_resources(workload, gang)
    return {
        annotations.MIN_MEMBER: str(gang.min_member),
        annotations.MIN_RESOURCES: records.encode(amounts.spell_all(gang.min_resources)),
        annotations.MAX_RESOURCES: None
        if most == gang.min_resources
        else records.encode(amounts.spell_all(most)),
        annotations.DEVICES: records.encode(devices) if devices else None,
        annotations.INCOMPLETE: "; ".join(reasons) or None,
        annotations.SHAPES: records.encode(gang.shapes),
    }


def outdated(pod: Workload, gang: Gang) -> list[Finding]:
    """The API server keeps no change of metadata from a resize, so the figures cannot follow one."""
    key = annotations.MIN_RESOURCES
    if annotations_of(pod.root).get(key) in (None, figures(pod, gang)[key]):
        return []
    until = "until the Pod's next ordinary update, such as a new label"
    message = f"will show the size before this resize {until}"
    return [Finding("invalid-annotation", Severity.WARN, (*_PATH, key), message)]


def write(editor: Editor, wanted: dict[str, str | None]) -> list[Finding]:
    """Set each annotation, or remove it where the value is None. Where room is short, the first ones win."""
    if not editor.can_set((*_PATH, "")):
        return []
    present = annotations_of(editor.object)
    result = {key: value for key, value in present.items() if key not in wanted}
    room, left_out = annotations.SIZE_LIMIT - annotations.size(result), []
    new: Object = {key: value for key, value in wanted.items() if value is not None}
    if annotations.size(new) > room:
        left_out = _too_large(new, room)
        new = {key: value for key, value in new.items() if key not in left_out}
    result.update(new)
    if result != present:
        editor.set(_PATH, result)
    if not left_out:
        return []
    message = f"no room for {', '.join(left_out)} within 256 KiB; shorten the other annotations"
    return [Finding("invalid-annotation", Severity.WARN, _PATH, message)]


def _too_large(new: Object, room: int) -> list[str]:
    left_out = []
    for key, value in new.items():
        if (size := annotations.size({key: value})) <= room:
            room -= size
        else:
            left_out.append(key)
    return left_out
