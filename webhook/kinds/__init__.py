"""The kinds that muster knows, one module for each operator. Each reduces its objects to pod sets."""

from webhook.kinds.reading import read
from webhook.kinds.registry import KINDS, known

__all__ = ["KINDS", "known", "read"]
