"""The repairs that an object's annotations record. What names no repair of ours is passed over."""

from typing import Final

from webhook import annotations
from webhook.fields import Object, annotations_of, as_map, as_text
from webhook.kinds.known import Known
from webhook.records import CLAIMS, Moved, Placed, Slot, decode
from webhook.resources import names

_SECTIONS: Final = (*names.SECTIONS, CLAIMS)


def read_repairs(obj: Object, known: Known) -> set[str]:
    text = annotations_of(obj).get(annotations.REPAIRS)
    return set(text.split(",")).intersection(known.repairs) if type(text) is str else set()


def read_moved(obj: Object, known: Known) -> dict[str, Moved]:
    """The values that we put on containers, by pod set."""
    found: dict[str, Moved] = {}
    for pod_set, containers in decode(annotations_of(obj).get(annotations.MOVED)).items():
        for container, rules in as_map(containers).items():
            for rule, resources in as_map(rules).items():
                if rule not in known.repairs or type(resources) is not dict:
                    continue
                for section in _SECTIONS:
                    if type(values := resources.get(section)) is dict:
                        for name, value in values.items():
                            slot = Slot(container, section, name)
                            found.setdefault(pod_set, {})[slot] = Placed(rule, as_text(value))
    return found
