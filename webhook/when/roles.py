"""The role whose pods `largestNow` counts."""

from webhook.gang.sizing import Role
from webhook.resources import names


def largest_role(roles: list[Role]) -> Role:
    """By its devices, and then by its pods. Of equals, the last."""
    return max(reversed(roles), key=_weight)


def _weight(role: Role) -> tuple[int, int]:
    devices = sum(size for name, size in role.requests.items() if names.is_device(name))
    return role.pods * devices, role.pods
