"""What an author meant by a figure in a unit that Kubernetes does not know."""

import re
from typing import Any

from webhook.resources import names
from webhook.resources.quantity import MAX_LENGTH

# A comma before three digits may part thousands, so it is not taken for a decimal point.
_FIGURE = re.compile(r"(\d+(?:\.\d+|,\d\d?)?) *([a-z]*)", re.ASCII | re.IGNORECASE)
_BYTES = re.compile(r"([kmgtp])(?:(i|ib|[ie]bibytes?)|b|bi|o|igs?|egs?|(?:ilo|ega|iga|era|eta)?bytes?|)")
_CORES = re.compile(r"(m|milli)?(?:v?cpus?|v?cores?|c|)")
_AS_BYTES = re.compile(r"([\d.]+)([MG])i?")
_DEVICES = re.compile(r"x|[gt]pus?|cards?")


def respelt(resource: str, value: Any) -> str:
    """The author's figure as a quantity, for a message. Empty if it is not clear what they meant."""
    found = _FIGURE.fullmatch(value.strip()) if type(value) is str and len(value) <= MAX_LENGTH else None
    if not found:
        return ""
    number, unit = found[1].replace(",", "."), found[2].lower()
    if names.is_bytes(resource) and (size := _BYTES.fullmatch(unit)):
        binary, decimal = f"{number}{size[1].upper()}i", number + size[1].upper().replace("K", "k")
        return binary if size[2] else f"{binary}, or {decimal} for powers of ten"
    if resource == "cpu" and (cores := _CORES.fullmatch(unit)):
        return f"{number}m" if cores[1] else number
    return number if names.is_device(resource) and number.isdigit() and _DEVICES.fullmatch(unit) else ""


def as_cpu(value: Any) -> str:
    """For a quantity in a unit of memory: 500m for 500M, and 4 for 4Gi. Empty for any other."""
    found = _AS_BYTES.fullmatch(str(value))
    return found[1] + ("m" if found[2] == "M" else "") if found else ""
