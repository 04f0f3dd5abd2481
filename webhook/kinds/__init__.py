"""The kinds that muster knows, one module for each operator. Each reduces its objects to pod sets."""

from webhook.kinds._reading import read
from webhook.kinds._registry import KINDS, known

__all__ = ["KINDS", "known", "read"]
