"""What the muster that is installed in a cluster covers, and its settings."""

from contextlib import suppress
from typing import NamedTuple

from webhook.cluster.api import Api, ApiError, collection, suppress_status
from webhook.fields import Object, as_map, as_text, get, maps_in

_CONFIGURATIONS = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations"
_WEBHOOK = "workloads.validate.muster.dev"
# For someone who may read one configuration by its name, and not list them.
_USUAL_NAMES = ("muster-settings-readers", "muster")
# Names the ConfigMap, as `namespace/name`, of a muster that has no Service to be named after.
SETTINGS_AT = "muster.dev/settings"
SETTINGS_KEY = "config.yaml"
# The selector of the namespaces that muster covers, where no installed one says.
USUALLY_COVERED: Object = {
    "matchExpressions": [
        {"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["kube-system"]}
    ]
}


class Installed(NamedTuple):
    # Of the namespaces that it covers.
    selector: Object
    # Where its settings are, and their text. None if they may not be read.
    place: str
    settings: str | None


def find(api: Api) -> Installed | None:
    """It goes by the webhook configuration, since a ConfigMap with our labels could be anyone's.

    Raises a 403 if that may not be read.
    """
    for configuration in _configurations(api):
        for webhook in maps_in(configuration.get("webhooks")):
            if webhook.get("name") == _WEBHOOK:
                service = as_map(get(webhook, ("clientConfig", "service")))
                place = f"{service['namespace']}/{service['name']}" if service else ""
                place = as_text(get(configuration, ("metadata", "annotations", SETTINGS_AT))) or place
                return Installed(as_map(webhook.get("namespaceSelector")), place, _settings(api, place))
    return None


def _configurations(api: Api) -> list[Object]:
    try:
        return list(api.items(_CONFIGURATIONS))
    except ApiError as error:
        if error.status != 403:
            raise
        for name in _USUAL_NAMES:
            with suppress(ApiError):
                if found := api.find(f"{_CONFIGURATIONS}/{name}"):
                    return [found]
        raise


def _settings(api: Api, place: str) -> str | None:
    namespace, _, name = place.partition("/")
    with suppress_status(403):
        if name and (found := api.find(f"{collection('v1', 'configmaps', namespace)}/{name}")):
            return as_text(get(found, ("data", SETTINGS_KEY)))
    return None
