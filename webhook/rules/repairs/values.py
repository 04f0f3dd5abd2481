"""What the repairs of single values on a container share."""

from collections.abc import Iterator

from webhook.fields import Object
from webhook.kinds.pod_set import Container
from webhook.resources import names
from webhook.rules.draft import PodSetDraft


def may_have_wrong_names_or_requests(draft: PodSetDraft) -> bool:
    """Not if its containers were sound, and have since been given only limits with proper names."""
    if not draft.pod_set.has_sound_containers:
        return True
    if not draft.is_first_visit:
        return draft.is_edited
    return any(slot.section != "limits" or slot.name == "gpu" for slot in draft.moved)


def sections_of(
    draft: PodSetDraft, sections: tuple[str, ...] = names.SECTIONS
) -> Iterator[tuple[Container, str, Object]]:
    for container in draft.pod_set.containers:
        if type(resources := draft.resources(container)) is dict:
            for section in sections:
                if type(values := resources.get(section)) is dict:
                    yield container, section, values
