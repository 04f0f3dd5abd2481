"""A real control plane on loopback with the webhook installed, for users and for the tests."""


class SandboxError(Exception):
    pass
