"""Objects that a pod refers to, of which only the names are read from a cluster."""

from functools import partial

from webhook.fields import Object, as_map
from webhook.view.source import Source, as_kept, exists

_source = partial(Source, "", ("v1",), keep=exists, build=as_kept, namespaced=True, built_in=True)


def _data(config_map: Object) -> dict[str, str]:
    """Only a file's has any: the source names no `fields`, so an API server is asked for metadata alone."""
    data = as_map(config_map.get("data"))
    return {key: value for key, value in data.items() if type(key) is str and type(value) is str}


SERVICE_ACCOUNTS = _source("ServiceAccount", "serviceaccounts")
SECRETS = _source("Secret", "secrets", command_line_only=True)
CONFIG_MAPS = _source("ConfigMap", "configmaps", keep=_data, command_line_only=True)
