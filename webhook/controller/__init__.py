"""The loops that write to a cluster."""
