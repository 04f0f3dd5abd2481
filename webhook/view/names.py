"""Objects that a pod refers to, of which only the names are kept."""

from webhook.view.source import Source, as_kept, exists

SERVICE_ACCOUNTS = Source(
    "",
    ("v1",),
    "ServiceAccount",
    "serviceaccounts",
    keep=exists,
    build=as_kept,
    namespaced=True,
    built_in=True,
)
SECRETS = Source(
    "",
    ("v1",),
    "Secret",
    "secrets",
    keep=exists,
    build=as_kept,
    namespaced=True,
    built_in=True,
    command_line_only=True,
)
CONFIG_MAPS = Source(
    "",
    ("v1",),
    "ConfigMap",
    "configmaps",
    keep=exists,
    build=as_kept,
    namespaced=True,
    built_in=True,
    command_line_only=True,
)
