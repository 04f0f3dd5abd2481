"""The limit on one map or list. A review cannot be paused everywhere within one, so none may be too long."""

from typing import Any

WIDEST = 50_000
# Each entry takes at least `{},`.
SHORTEST_BODY = 3 * WIDEST


def is_too_wide(*values: Any) -> bool:
    """Whether, at any depth, a map has too many keys or a list too many maps."""
    waiting = list(values)
    while waiting:
        value = waiting.pop()
        if type(value) is dict:
            if len(value) > WIDEST:
                return True
            waiting += value.values()
        elif type(value) is list:
            if len(value) > WIDEST and sum(type(item) is dict for item in value) > WIDEST:
                return True
            waiting += value
    return False
