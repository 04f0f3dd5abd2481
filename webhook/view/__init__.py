"""What the engine may know about the cluster, from watches or from files."""

from webhook.view.snapshot import DEFAULT_VERSION, EMPTY, STALE_AFTER, View

__all__ = ["DEFAULT_VERSION", "EMPTY", "STALE_AFTER", "View"]
