"""The order of the steps behind the webhook and every command. From here down there is no I/O."""

from webhook.engine.diagnosis import diagnose, foretell
from webhook.engine.lost import lost_devices
from webhook.engine.steps import Request, Result, review, validate
from webhook.engine.stored import broken_house_rules, review_stored

__all__ = [
    "Request",
    "Result",
    "broken_house_rules",
    "diagnose",
    "foretell",
    "lost_devices",
    "review",
    "review_stored",
    "validate",
]
