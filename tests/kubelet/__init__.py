"""The tests that need a real kubelet. `python -m tests.kubelet` runs them."""


class Unable(Exception):
    """This machine cannot run them, which is no fault of muster's."""
