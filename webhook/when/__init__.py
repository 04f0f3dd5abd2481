"""Whether a workload would start now, and if not, when."""
