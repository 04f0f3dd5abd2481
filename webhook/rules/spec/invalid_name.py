"""A name from which no valid pods, Services or labels can be made."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import Path, as_map, as_text, quoted
from webhook.kinds.derived_name import LONGEST_LABEL, RANDOM, DerivedName, Form
from webhook.kinds.workload import Workload

# A name and a pod set's that fit in this leave room for all that any kind adds: a trial's 9 characters,
# a pod's 6, a dash, and two indexes of 7 digits with theirs.
_PLAINLY_SHORT = 30
# Anything else is a variable that is yet to be filled in, or is refused by the API server in any object.
_WRITTEN_OUT = re.compile(r"[a-z0-9.-]*")


class _Name(NamedTuple):
    # With the random end of a generated one.
    text: str
    path: Path
    is_generated: bool


def _may_not_fit(subject: Subject) -> bool:
    workload = subject.workload
    is_passed_over = workload.kind.is_service and not (subject.pods or workload.kind.sized)
    if workload.kind.derived_names is None or is_passed_over:
        return False
    metadata = as_map(workload.root.get("metadata"))
    name = metadata.get("name")
    if type(name) is not str or not name:
        return "generateName" in metadata
    room = _PLAINLY_SHORT - len(name)
    for pod_set in workload.pod_sets:
        if len(pod_set.name) > room:
            return True
    return room < 0 or "." in name or name[0].isdigit()


@check("invalid-name", Gate.SPEC, when=_may_not_fit)
def invalid_name(subject: Subject) -> Iterator[Fault]:
    """Denies a name from which the operator would make an invalid pod, Service or label, and gives the
    longest that works. These hold 63 characters, of which the operator takes some for a role and an index.
    A Service's name also has no dots, and before Kubernetes 1.36 starts with a letter. `generateName` gains
    five characters, and the job in a CronJob or an Experiment is named after that object.

    It only warns where the job may run all the same: if some releases of the operator take the name, if
    it depends on the length of a hash, or if only some of the Services or pods are lost.

    ```diff
     apiVersion: kubeflow.org/v1
     kind: PyTorchJob
     metadata:
    -  name: llama-3.1
    +  name: llama-3-1
     spec:
       pytorchReplicaSpecs:
         Worker: {replicas: 2}
    ```
    """
    workload = subject.workload
    name = _name_of(workload)
    if name is None or workload.kind.derived_names is None:
        return
    derived = [each for each in workload.kind.derived_names(workload) if _WRITTEN_OUT.fullmatch(each.suffix)]
    if too_long := [each for each in derived if len(name.text) > _room(each)]:
        worst = min(too_long, key=lambda each: (bool(each.excuse), _room(each)))
        size = len(name.text + worst.suffix)
        problem = f"would have {size} characters, and the limit is {worst.limit}"
        yield _fault(workload, name, worst, "length", f"{problem}; {_advice(name, min(map(_room, derived)))}")
    if "." in name.text:
        problem = f"can have no dot, and {quoted(name.text)} has one; write a dash instead"
        yield from _misshapen(workload, name, derived, Form.NO_DOTS, problem)
    if name.text[0].isdigit():
        form = Form.SERVICE if subject.context.view.version < (1, 36) else Form.LETTER_FIRST
        yield from _misshapen(workload, name, derived, form, "must start with a letter")


def _name_of(workload: Workload) -> _Name | None:
    metadata = as_map(workload.root.get("metadata"))
    name = as_text(metadata.get("name"))
    # The API server cuts the prefix to fit, and has added the rest by the time that it calls /validate.
    prefix = as_text(metadata.get("generateName"))[: LONGEST_LABEL - len(RANDOM)]
    if prefix and (not name or name[: -len(RANDOM)] == prefix):
        found = _Name(prefix + RANDOM, ("metadata", "generateName"), is_generated=True)
    else:
        found = _Name(name, ("metadata", "name"), is_generated=False)
    return found if found.text and _WRITTEN_OUT.fullmatch(found.text) else None


def _room(derived: DerivedName) -> float:
    return float("inf") if derived.limit is None else derived.limit - len(derived.suffix)


def _advice(name: _Name, room: float) -> str:
    longest = room - len(RANDOM) if name.is_generated else room
    if longest < 1:
        return "shorten the names of its parts"
    if name.is_generated:
        return f"write a generateName of at most {longest} characters, to which {len(RANDOM)} are added"
    return f"write a name of at most {longest} characters"


def _misshapen(
    workload: Workload, name: _Name, derived: list[DerivedName], form: Form, problem: str
) -> Iterator[Fault]:
    if held_to_it := [each for each in derived if each.form >= form]:
        worst = min(held_to_it, key=lambda each: bool(each.excuse))
        yield _fault(workload, name, worst, form.name, problem)


def _fault(workload: Workload, name: _Name, derived: DerivedName, sort: str, problem: str) -> Fault:
    shown = f" {quoted(f'<name>{derived.suffix}')}" if derived.suffix else ""
    return Fault(
        Outlook.UNLESS if derived.excuse else Outlook.NEVER,
        name.path,
        f"{derived.what}{shown} {problem}",
        # With an excuse it is no fault yet, so an UPDATE that makes it one is denied.
        identity=() if derived.excuse else (sort,),
        excuse=derived.excuse,
        rests_on=workload.kind.reads if derived.is_from_view else (),
    )
