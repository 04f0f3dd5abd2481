"""What a pod gets from ConfigMaps. Only those among the input's files have data in view."""

from collections.abc import Mapping
from posixpath import normpath
from typing import Any

from webhook.fields import Object, as_map, as_text, get, maps_in
from webhook.pacing import count_work
from webhook.view.source import Items


class ConfigMaps:
    def __init__(self, in_view: Items, namespace: str, pod_spec: Object) -> None:
        self._in_view, self._namespace = in_view, namespace
        self.are_in_view = bool(in_view)
        volumes = maps_in(pod_spec.get("volumes")) if in_view else []
        self._volumes = {as_text(volume.get("name")): volume for volume in volumes}

    def data_of(self, reference: Any) -> Mapping[str, str]:
        """Empty if it is not known."""
        return self._in_view.get((self._namespace, as_text(as_map(reference).get("name")))) or {}

    def files_of(self, container: Object) -> dict[str, str]:
        """The text at each path."""
        mounts = maps_in(container.get("volumeMounts")) if self._volumes else []
        by_path = {normpath("/" + as_text(each.get("mountPath")).lstrip("/")): each for each in mounts}
        found: dict[str, str] = {}
        for root, mount in sorted(by_path.items()):
            # A mount hides what one above it has there.
            count_work(len(found))
            found = {path: text for path, text in found.items() if not _is_within(path, root)}
            if not mount.get("subPathExpr"):
                part = normpath("/" + as_text(mount.get("subPath"))).rstrip("/")
                for path, text in self._files_in(as_text(mount.get("name"))).items():
                    if _is_within(path, part):
                        found[root + path.removeprefix(part)] = text
        return found

    def _files_in(self, name: str) -> dict[str, str]:
        volume, found = self._volumes.get(name, {}), {}
        for part in (volume, *maps_in(get(volume, ("projected", "sources")))):
            data, items = self.data_of(part.get("configMap")), maps_in(get(part, ("configMap", "items")))
            count_work(len(data))
            places = [(as_text(item.get("key")), as_text(item.get("path"))) for item in items]
            for key, path in places or zip(data, data, strict=True):
                if key in data:
                    found[normpath("/" + path)] = data[key]
        return found


def _is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + "/")


NO_CONFIG_MAPS = ConfigMaps({}, "", {})
