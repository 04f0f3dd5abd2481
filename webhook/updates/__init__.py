"""What an UPDATE may change, and what becomes of earlier repairs."""

from webhook.updates.history import History

__all__ = ["History"]
