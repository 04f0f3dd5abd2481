"""The names of the annotations and labels that muster reads and writes."""

from typing import Final

# Written by the author.
MAIN_CONTAINER: Final = "muster.dev/main-container"
MIN_AVAILABLE: Final = "muster.dev/min-available"
GANG: Final = "muster.dev/gang"
SKIP: Final = "muster.dev/skip"
RESOURCES_PER_TRIAL: Final = "muster.dev/resources-per-trial"
INPUTS: Final = frozenset({MAIN_CONTAINER, MIN_AVAILABLE, GANG, SKIP, RESOURCES_PER_TRIAL})
MODE_LABEL: Final = "muster.dev/mode"

# Written by muster.
MIN_MEMBER: Final = "muster.dev/min-member"
MIN_RESOURCES: Final = "muster.dev/min-resources"
MAX_RESOURCES: Final = "muster.dev/max-resources"
SHAPES: Final = "muster.dev/shapes"
DEVICES: Final = "muster.dev/devices"
INCOMPLETE: Final = "muster.dev/incomplete"
REPAIRS: Final = "muster.dev/repairs"
MOVED: Final = "muster.dev/moved"
WIRED: Final = "muster.dev/wired"
OUTPUTS: Final = frozenset(
    {MIN_MEMBER, MIN_RESOURCES, MAX_RESOURCES, SHAPES, DEVICES, INCOMPLETE, REPAIRS, MOVED, WIRED}
)

LAST_APPLIED: Final = "kubectl.kubernetes.io/last-applied-configuration"

# The API server's cap on the keys and values of one object's annotations, in bytes.
SIZE_LIMIT: Final = 256 * 1024


def size(annotations: dict[str, object]) -> int:
    """The bytes that count towards SIZE_LIMIT."""
    text = "".join([key + value for key, value in annotations.items() if isinstance(value, str)])
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


# What the names of the Jobs that `muster probe` sends start with.
PROBE_NAME: Final = "muster-probe-"
