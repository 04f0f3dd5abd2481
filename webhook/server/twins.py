"""Moving the API server's calls between the plain paths and a secret one. No I/O.

The chart gives each webhook a twin that has no rules and no path, and so is never called. The pods give
it both, and switch the plain one off, in one write. None of that is a field that the chart renders, so
a sync leaves it alone. The path of the plain webhook could not be used: a release that renders none would
remove the one that the pods of the release before it need.

A twin also follows whatever else is edited in the plain webhook.
"""

from webhook.fields import Object

_TWIN = "secret-path."
# A chart that has no twins has a condition of each of these names. So a rollback to it, which removes
# the twins, also switches the plain webhooks on again, whether or not any pod is running.
_SWITCHES = {"pods": "needs-a-look", "workloads": "not-only-a-workflows-progress"}
# The chart renders most of these for a twin too, so the pods must not come to own them.
_FOLLOWED = (
    "admissionReviewVersions",
    "failurePolicy",
    "matchConditions",
    "matchPolicy",
    "namespaceSelector",
    "objectSelector",
    "reinvocationPolicy",
    "sideEffects",
    "timeoutSeconds",
)
# The API server takes it from our user agent.
_MANAGER = "muster"


def paths_in_use(configuration: Object) -> set[str]:
    return {
        webhook["clientConfig"].get("service", {}).get("path", "")
        for webhook in configuration.get("webhooks", [])
        if webhook.get("rules") and not _is_off(webhook)
    }


def direct_calls(configuration: Object, path: str | None) -> None:
    """To `path`, or with None to the plain one."""
    webhooks = {webhook["name"]: webhook for webhook in configuration.get("webhooks", [])}
    for name, plain in webhooks.items():
        switch, twin = _switch_of(plain), webhooks.get(_TWIN + name)
        if twin and path:
            others = [each for each in plain.get("matchConditions", []) if each["name"] != switch["name"]]
            wanted = plain | {"matchConditions": others or None}
            for field in ("rules", *_FOLLOWED):
                twin[field] = wanted.get(field)
                if twin[field] is None:
                    del twin[field]
            twin["clientConfig"]["service"]["path"] = path
            if "caBundle" in plain["clientConfig"]:
                twin["clientConfig"].setdefault("caBundle", plain["clientConfig"]["caBundle"])
            if not _is_off(plain):
                plain["matchConditions"] = [*others, switch]
            continue
        if twin:
            twin.pop("rules", None)
            twin["clientConfig"]["service"].pop("path", None)
        if _is_off(plain):
            plain["matchConditions"].remove(switch)


def disown(configuration: Object) -> None:
    """The switches and the copies. To server-side apply, a rollback or an upgrade would be a conflict."""
    for webhook in filter(_is_off, configuration.get("webhooks", [])):
        for manager in configuration["metadata"].get("managedFields", []):
            owned = manager["fieldsV1"].get("f:webhooks", {})
            conditions = owned.get(_key_of(webhook["name"]), {}).get("f:matchConditions", {})
            conditions.pop(_key_of(_switch_of(webhook)["name"]), None)
            if manager.get("manager") == _MANAGER:
                for field in _FOLLOWED:
                    owned.get(_key_of(_TWIN + webhook["name"]), {}).pop(f"f:{field}", None)


def _switch_of(webhook: Object) -> Object:
    return {"name": _SWITCHES.get(webhook["name"].partition(".")[0]), "expression": "false"}


def _is_off(webhook: Object) -> bool:
    return _switch_of(webhook) in webhook.get("matchConditions", [])


def _key_of(name: str) -> str:
    return f'k:{{"name":"{name}"}}'
