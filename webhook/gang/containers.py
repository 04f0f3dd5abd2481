"""A role's containers, as admission sees them."""

from collections.abc import Iterator
from typing import NamedTuple

from webhook.fields import Object, Path, as_list, as_map, quoted
from webhook.kinds.pod_set import PodSet
from webhook.pacing import count_work
from webhook.resources import amounts, names


class InPod(NamedTuple):
    fields: Object
    # Its path within the template.
    within: Path

    def __str__(self) -> str:
        return f"container {quoted(self.fields.get('name'))}"


def containers_of(pod_set: PodSet) -> Iterator[InPod]:
    """Also of a template that is not the author's, whose `containers` are empty."""
    for key in ("containers", "initContainers"):
        if key in pod_set.spec:
            for index, fields in enumerate(as_list(pod_set.spec[key])):
                count_work(2)
                if type(fields) is dict:
                    yield InPod(fields, ("spec", key, index))


def added_volumes(pod_set: PodSet) -> set[str]:
    count_work(len(pod_set.operator.added_volumes) // 10)
    return set(pod_set.operator.added_volumes)


def unread_in(owner: Object) -> set[str]:
    """The resources whose values are no quantities, such as Katib's placeholders."""
    resources = as_map(owner.get("resources"))
    written = (as_map(resources.get(section)) for section in names.SECTIONS)
    return {name for values in written for name in values.keys() - amounts.read(values).keys()}
