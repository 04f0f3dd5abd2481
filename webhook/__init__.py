"""muster: an admission webhook for Kubernetes batch and ML workloads."""

import sys

from webhook._forwarding import MovedModules, serve_old_names

__version__ = "0.2.0"

sys.meta_path.append(MovedModules())
serve_old_names(__name__)
