"""Whether Kueue would admit a workload now, and if not, by when."""
