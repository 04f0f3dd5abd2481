"""muster: an admission webhook for Kubernetes batch and ML workloads."""

__version__ = "0.5.0"
