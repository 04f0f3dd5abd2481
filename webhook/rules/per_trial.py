"""The annotation `muster.dev/resources-per-trial`."""

from typing import Any

from webhook import records
from webhook.fields import Object
from webhook.resources import names, quantity


def resources_per_trial(text: Any, gpu_resource: str) -> dict[str, Object] | None:
    """The annotation as `limits` and `requests`, or None if it is malformed."""
    written = records.decode(text)
    if written.keys().isdisjoint(names.SECTIONS):
        written = dict.fromkeys(names.SECTIONS, written)
    sections: dict[str, Object] = {}
    for section, values in sorted(written.items()):
        if section not in names.SECTIONS or type(values) is not dict:
            return None
        sections[section] = {}
        for written_name, value in sorted(values.items()):
            name, size = gpu_resource if written_name == "gpu" else written_name, quantity.nanos(value)
            if size is None or size < 0 or not names.is_valid(name):
                return None
            sections[section][name] = value if type(value) is str else str(quantity.Quantity(size))
    return sections if any(sections.values()) else None
