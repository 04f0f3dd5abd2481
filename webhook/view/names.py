"""Objects that a pod refers to, of which only the names are read from a cluster."""

import re
from functools import partial

from webhook.fields import Object, annotations_of, as_map
from webhook.view.source import Source, as_kept, exists

_source = partial(Source, "", ("v1",), keep=exists, build=as_kept, namespaced=True, built_in=True)
# In the annotations that ask a controller to add keys to a Secret.
_FILLED_IN = re.compile(r"generat|secretgen|replicat|reflect|inject|sealedsecrets|cert-manager|vault")


def _data(config_map: Object) -> dict[str, str]:
    """Only a file's has any: the source names no `fields`, so an API server is asked for metadata alone."""
    data = as_map(config_map.get("data"))
    keys = dict.fromkeys(map(str, (*as_map(config_map.get("binaryData")), *data)), "")
    return keys | {key: value for key, value in data.items() if type(key) is str and type(value) is str}


def _keys(secret: Object) -> dict[str, str]:
    """No value is kept. A controller adds to a ServiceAccount's token."""
    if secret.get("type") == "kubernetes.io/service-account-token":
        return {}
    if any(_FILLED_IN.search(str(key)) for key in annotations_of(secret)):
        return {}
    return dict.fromkeys(map(str, (*as_map(secret.get("data")), *as_map(secret.get("stringData")))), "")


SERVICE_ACCOUNTS = _source("ServiceAccount", "serviceaccounts")
SECRETS = _source("Secret", "secrets", keep=_keys, command_line_only=True)
CONFIG_MAPS = _source("ConfigMap", "configmaps", keep=_data, command_line_only=True)
