"""Objects that a pod refers to, of which only the names are kept."""

from functools import partial

from webhook.view.source import Source, as_kept, exists

_source = partial(Source, "", ("v1",), keep=exists, build=as_kept, namespaced=True, built_in=True)

SERVICE_ACCOUNTS = _source("ServiceAccount", "serviceaccounts")
SECRETS = _source("Secret", "secrets", command_line_only=True)
CONFIG_MAPS = _source("ConfigMap", "configmaps", command_line_only=True)
