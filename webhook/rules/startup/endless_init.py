"""An init container that never ends."""
