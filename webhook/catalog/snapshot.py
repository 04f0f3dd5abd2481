"""A cluster's view as plain objects, which can be printed and read back."""

import re
from dataclasses import dataclass, field
from typing import Any

from webhook.catalog import SOURCES
from webhook.editor import Editor
from webhook.fields import Object, annotations_of, as_list, as_map, as_text, get, group_kind
from webhook.view import DEFAULT_VERSION, View
from webhook.view.source import EVERYWHERE, Coverage, Knowledge, Source
from webhook.view.sources import view_of

# The first document of a printed snapshot, which says what the others cannot.
HEADER = ("muster.dev", "Snapshot")
# The annotation that tells its pods and workloads from those that follow it in one stream.
USAGE_MARK = "muster.dev/usage"


@dataclass(slots=True)
class Snapshot:
    version: tuple[int, int] = DEFAULT_VERSION
    pod_group_apis: frozenset[str] = frozenset()
    # By source name: those that could not be listed, and those that could in some namespaces only.
    unreadable: list[str] = field(default_factory=list)
    only_in: dict[str, list[str]] = field(default_factory=dict)
    # The sources that it was taken of. A later release of muster may know more.
    sources: list[str] = field(default_factory=lambda: [source.name for source in SOURCES])
    objects: list[Object] = field(default_factory=list)
    # Whether the API server has it, for each source that is not in every one.
    installed: dict[str, bool] = field(default_factory=dict)
    # In RFC 3339, if it has usage. Its pods and the like are then named above as its sources are.
    usage_at: str = ""
    # The settings file of the muster that is installed, if there is one and it may be read.
    settings: str = ""

    def nodes(self) -> list[Object]:
        return [obj for obj in self.objects if group_kind(obj) == ("", "Node")]

    def header(self) -> Object:
        return {
            "apiVersion": f"{HEADER[0]}/v1",
            "kind": HEADER[1],
            "kubeVersion": "v{}.{}".format(*self.version),
            "podGroupSchedulers": sorted(self.pod_group_apis),
            "sources": self.sources,
            "unreadable": self.unreadable,
            "onlyInNamespace": {name: ",".join(scopes) for name, scopes in self.only_in.items()},
            "installed": self.installed,
            **({"usageAt": self.usage_at} if self.usage_at else {}),
            **({"settings": self.settings} if self.settings else {}),
        }


def is_header(obj: Object) -> bool:
    return group_kind(obj) == HEADER


def is_marked(obj: Object) -> bool:
    return USAGE_MARK in annotations_of(obj)


def from_header(header: Object) -> Snapshot:
    minor = re.fullmatch(r"v1\.(\d{1,3})", as_text(header.get("kubeVersion")))
    return Snapshot(
        (1, int(minor[1])) if minor else DEFAULT_VERSION,
        frozenset(map(as_text, as_list(header.get("podGroupSchedulers")))),
        [as_text(name) for name in as_list(header.get("unreadable"))],
        {name: as_text(text).split(",") for name, text in as_map(header.get("onlyInNamespace")).items()},
        [as_text(name) for name in as_list(header.get("sources"))],
        installed={name: flag is True for name, flag in as_map(header.get("installed")).items()},
        usage_at=as_text(header.get("usageAt")),
        settings=as_text(header.get("settings")),
    )


def trimmed(source: Source[Any], obj: Object) -> Object:
    """With only its name and what the source reads of it."""
    editor = Editor({"apiVersion": obj["apiVersion"], "kind": obj["kind"]})
    for dotted in ("metadata.name", "metadata.namespace", *source.fields):
        path = tuple(dotted.split("."))
        if (value := get(obj, path)) is not None:
            editor.set(path, value)
    for section in ("labels", "annotations"):
        for key, value in as_map(get(obj, ("metadata", section))).items():
            if key.startswith(source.metadata_keys):
                editor.set(("metadata", section, key), value)
    return source.trim(editor.object) if source.trim else editor.object


def view_in(snapshot: Snapshot) -> View:
    unread = {source.name for source in SOURCES} - set(snapshot.sources).difference(snapshot.unreadable)
    view = View(snapshot.version, snapshot.pod_group_apis, frozenset(unread))
    view = view_of(snapshot.objects, view.with_installed(snapshot.installed))
    for source in SOURCES:
        if source.name not in unread:
            scopes = snapshot.only_in.get(source.name)
            coverage = Coverage(only=frozenset(scopes)) if scopes else EVERYWHERE
            view = view.with_knowledge(source, Knowledge.COMPLETE, coverage)
    return view
