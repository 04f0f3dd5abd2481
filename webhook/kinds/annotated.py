"""What the author's annotations say of a workload of any kind."""

from webhook import annotations
from webhook.fields import Path, annotations_of
from webhook.kinds.reader import whole_number
from webhook.kinds.workload import Stated, Workload


def read_annotations(workload: Workload, top: Path = ()) -> None:
    """An embedded job's own annotations outrank those of the object around it, which is at `top`."""
    paths: list[Path] = [top] if workload.path == top else [top, workload.path]
    for path in paths:
        for key, value in annotations_of(workload.at(path)).items():
            if key in annotations.INPUTS and value is not None:
                workload.annotations[key] = value, (*path, "metadata", "annotations", key)
    if not workload.annotations and not workload.minimum:
        return
    if (gang := workload.annotation(annotations.GANG)) in ("true", "false"):
        workload.strict, workload.may_be_gang = gang == "true", False
    minimum = whole_number(workload.annotation(annotations.MIN_AVAILABLE))
    # A gang of no pods would pass every check, so 0 is no minimum.
    if minimum and workload.kind.sized and not workload.minimum and not workload.has_role_minimums:
        workload.minimum = Stated(minimum, workload.annotations[annotations.MIN_AVAILABLE][1])
    if workload.minimum and workload.may_be_gang:
        workload.strict, workload.may_be_gang = True, False
    # Only the kind knows who reads a minimum in its scheduling policy.
    if gang == "true" or (workload.minimum and workload.minimum.path[:-1] != workload.policy.path):
        for pod_set in workload.pod_sets:
            pod_set.membership.fewest = None
