"""Causes that several gates share."""

from webhook.faults.causes import CauseKind
from webhook.faults.fault import Gate

STARTING = CauseKind(
    "starting", Gate.STARTUP, "It is under way", is_at_any_gate=True, is_vague=True, is_under_way=True
)
OWN_PODS = CauseKind(
    "own-pods", Gate.PLACEMENT, "Its other pods hold the room, and they take turns", is_at_any_gate=True
)
