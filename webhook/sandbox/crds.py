"""CustomResourceDefinitions for a sandbox: the user's own, and schema-less stand-ins for the rest."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from webhook.catalog import SOURCES, kinds_known
from webhook.cluster.api import Api, collection
from webhook.cluster.served import Served
from webhook.config import Settings
from webhook.fields import Object, name_of
from webhook.manifests import inputs
from webhook.sandbox import SandboxError
from webhook.sandbox.control_plane import ControlPlane

_API_VERSION = "apiextensions.k8s.io/v1"
_BUILT_IN_GROUPS = ("", "apps", "batch", "node.k8s.io", "resource.k8s.io", "scheduling.k8s.io")


def read(folder: Path) -> list[Object]:
    """The CRDs in a folder's files. Subfolders are left out, since they often hold other versions."""
    files = [path for path in sorted(folder.iterdir()) if path.suffix in inputs.SUFFIXES]
    found = [obj for path in files for obj in inputs.read(str(path)).objects()]
    definitions = [obj for obj in found if obj.get("kind") == "CustomResourceDefinition"]
    if not definitions:
        raise SandboxError(f"{folder} holds no CustomResourceDefinition")
    return definitions


def with_stand_ins(given: Iterable[Object], settings: Settings) -> list[Object]:
    wanted = [(k.group, k.versions, k.kind, k.resource, k.namespaced) for k in kinds_known(settings)]
    wanted += [(s.group, s.versions, s.kind, s.resource, s.namespaced) for s in SOURCES if not s.built_in]
    stand_ins = [stand_in(*entry) for entry in wanted if entry[0] not in _BUILT_IN_GROUPS]
    return list({name_of(crd): crd for crd in (*stand_ins, *given)}.values())


def install(plane: ControlPlane, definitions: Sequence[Object]) -> None:
    for crd in definitions:
        plane.api.request("POST", collection(_API_VERSION, "customresourcedefinitions"), crd)
    for crd in definitions:
        plane.processes["kube-apiserver"].wait_until(partial(_is_served, plane.api, crd["spec"]))


def _is_served(api: Api, spec: Object) -> bool:
    versions = [f"{spec['group']}/{version['name']}" for version in spec["versions"] if version["served"]]
    return all(Served(api).has(version, spec["names"]["plural"]) for version in versions)


def stand_in(
    group: str, versions: tuple[str, ...], kind: str, resource: str, namespaced: bool = True
) -> Object:
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "apiVersion": _API_VERSION,
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": f"{resource}.{group}",
            # The API server asks this of any group under k8s.io.
            "annotations": {"api-approved.kubernetes.io": "unapproved, a stand-in"},
        },
        "spec": {
            "group": group,
            "names": {"kind": kind, "plural": resource},
            "scope": "Namespaced" if namespaced else "Cluster",
            "versions": [
                {"name": name, "served": True, "storage": name == versions[0], "schema": schema}
                for name in versions
            ],
        },
    }
