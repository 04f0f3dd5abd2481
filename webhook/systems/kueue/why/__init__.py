"""The queue gate of `muster why`, by Kueue's own Workloads."""
