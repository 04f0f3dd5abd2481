"""One kustomization: the files that it lists, and what it does to their objects.

It is no `kustomize build`. It goes far enough to tell which findings on a base would not outlive one.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from webhook.fields import (
    Object,
    as_list,
    as_map,
    as_text,
    get,
    group_kind,
    maps_in,
    name_of,
    namespace_of,
    only,
)
from webhook.manifests import inputs, patches
from webhook.manifests.inputs import InputError, InputFile
from webhook.manifests.targets import Built, is_selected

NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
# Stands for what a replacement writes. The rules stand down before a variable.
_REPLACED = "${REPLACED}"
_FIELD_STEP = re.compile(r"\[[^\]]*\]|[^.]+")


def text_in(path: str) -> str:
    """Empty if it cannot be read, as with the address of a remote base."""
    with suppress(InputError):
        return inputs.read(path).text if os.path.isfile(path) else ""
    return ""


def _values_in(text: str) -> list[Any]:
    return [each.value for each in InputFile("", text).documents(lambda error: None) if each.value]


class Kustomization:
    def __init__(self, path: str) -> None:
        self.folder = os.path.dirname(path)
        self._fields = as_map(next(iter(_values_in(text_in(path))), None))

    def paths(self, *keys: str) -> list[str]:
        return [self._path(each) for key in keys for each in as_list(self._fields.get(key)) if as_text(each)]

    def _path(self, name: str) -> str:
        return os.path.realpath(os.path.join(self.folder, name.replace("\0", "")))

    @cached_property
    def _transformers(self) -> list[Object]:
        listed = map(as_text, as_list(self._fields.get("transformers")))
        texts = (each if "\n" in each else text_in(self._path(each)) for each in listed)
        return [each for text in texts for each in maps_in(_values_in(text))]

    @cached_property
    def _patch_entries(self) -> list[Object]:
        merges = as_list(self._fields.get("patchesStrategicMerge")) + as_list(self._fields.get("patches"))
        merges += as_list(self._fields.get("patchesJson6902"))
        for each in self._transformers:
            merges += [each, *as_list(each.get("paths"))] if "Patch" in as_text(each.get("kind")) else []
        return maps_in([{"patch" if "\n" in e else "path": e} if isinstance(e, str) else e for e in merges])

    @property
    def patch_files(self) -> list[str]:
        return [self._path(each["path"]) for each in self._patch_entries if as_text(each.get("path"))]

    def _contents(self, entry: Object, inline: str) -> list[Any]:
        path = as_text(entry.get("path"))
        return _values_in(text_in(self._path(path)) if path else as_text(entry.get(inline)))

    @cached_property
    def _patches(self) -> list[tuple[Object, Any]]:
        """Each with its target."""
        found = []
        for entry in self._patch_entries:
            for patch in self._contents(entry, "patch"):
                own: Object = {"kind": as_map(patch).get("kind", "-"), "name": name_of(as_map(patch))}
                own["namespace"] = get(patch, ("metadata", "namespace"))
                found.append((as_map(entry.get("target")) or own, patch))
        return found

    @cached_property
    def _replaced(self) -> list[Object]:
        """The targets of its replacements."""
        entries = [
            e for each in (self._fields, *self._transformers) for e in maps_in(each.get("replacements"))
        ]
        loaded = [value for entry in entries for value in self._contents(entry, "")]
        entries += [each for value in loaded for each in maps_in(value if type(value) is list else [value])]
        return [target for entry in entries for target in maps_in(entry.get("targets"))]

    @cached_property
    def generated(self) -> list[Object]:
        """Its ConfigMaps and Secrets, under the names by which workloads refer to them."""
        found = []
        for kind, key in (("ConfigMap", "configMapGenerator"), ("Secret", "secretGenerator")):
            for each in maps_in(self._fields.get(key)):
                metadata, data = only(each, ("name", "namespace")), dict(self._data(each, kind))
                found.append({"apiVersion": "v1", "kind": kind, "metadata": metadata, "data": data})
        return found

    def _data(self, generator: Object, kind: str) -> Iterator[tuple[str, str]]:
        lines = [as_text(each) for each in as_list(generator.get("literals"))]
        for name in map(as_text, [*as_list(generator.get("envs")), generator.get("env")]):
            lines += [line.strip() for line in self._own_file(name).splitlines()]
        for key, _, value in (line.partition("=") for line in lines if line and line[0] != "#"):
            yield key, value.strip("\"'") if kind == "ConfigMap" else _REPLACED
        for entry in map(as_text, as_list(generator.get("files"))):
            text = self._own_file(entry.rpartition("=")[2]) if kind == "ConfigMap" else ""
            yield os.path.basename(entry.partition("=")[0]), text or _REPLACED

    def _own_file(self, name: str) -> str:
        """As kustomize does, it reads none outside its folder."""
        path = self._path(name)
        return text_in(path) if path.startswith(os.path.join(self.folder, "")) else ""

    def applied_to(self, built: Built) -> Built | None:
        """None if it deletes the object."""
        obj, names, namespaces = built
        group, kind = group_kind(obj)
        for target, patch in self._patches:
            if not is_selected(built._replace(object=obj), target):
                continue
            if isinstance(patch, list):
                obj = patches.with_operations(obj, patch)
            elif isinstance(patch, dict):
                by_keys = "." not in group or "openapi" in self._fields
                if (new := patches.merged(obj, patch, by_keys)) is None:
                    return None
                kept = {key: value for key in ("name", "namespace") if (value := get(obj, ("metadata", key)))}
                metadata = as_map(new.get("metadata")) | {"name": None, "namespace": None} | kept
                obj = new | {"apiVersion": obj.get("apiVersion"), "kind": kind, "metadata": metadata}
        for each in maps_in(self._fields.get("replicas")):
            if each.get("name") in names and kind in ("Deployment", "StatefulSet"):
                obj = patches.with_field(obj, ["spec", "replicas"], each.get("count"))
        for each in self.generated if kind in ("ConfigMap", "Secret") else ():
            if each["kind"] == kind and name_of(each) in names:
                obj = obj | {"data": as_map(obj.get("data")) | each["data"]}
        prefix, suffix = (as_text(self._fields.get(key)) for key in ("namePrefix", "nameSuffix"))
        names = (*names, name_of(obj), f"{prefix}{names[-1]}{suffix}")
        metadata = dict(self._metadata(obj, names[-1] if prefix or suffix else ""))
        if metadata:
            obj = obj | {"metadata": as_map(obj.get("metadata")) | metadata}
        built = Built(obj, names, (*namespaces, namespace_of(obj) or "default"))
        for target in self._replaced:
            is_rejected = any(is_selected(built, each) for each in maps_in(target.get("reject")))
            if is_selected(built, as_map(target.get("select"))) and not is_rejected:
                for path in map(as_text, as_list(target.get("fieldPaths"))):
                    if steps := _FIELD_STEP.findall(path)[:100]:
                        obj = patches.with_field(obj, steps, _REPLACED)
        return built._replace(object=obj)

    def _metadata(self, obj: Object, new_name: str) -> Iterator[tuple[str, Any]]:
        movers = [each for each in self._transformers if each.get("kind") == "NamespaceTransformer"]
        namespaces = [self._fields.get("namespace"), *(get(e, ("metadata", "namespace")) for e in movers)]
        for namespace in filter(as_text, namespaces):
            yield "name" if obj.get("kind") == "Namespace" else "namespace", namespace
        # kustomize renames what refers to a built-in kind too, so that one may as well keep its name.
        if new_name and "Queue" in as_text(obj.get("kind")) and "configurations" not in self._fields:
            yield "name", new_name
        labels = dict(as_map(self._fields.get("commonLabels")))
        for each in maps_in(self._fields.get("labels")):
            labels |= as_map(each.get("pairs"))
        annotations = as_map(self._fields.get("commonAnnotations"))
        for key, added in (("labels", labels), ("annotations", annotations)):
            if added:
                yield key, as_map(get(obj, ("metadata", key))) | added
