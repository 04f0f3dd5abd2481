"""The objects among some files that stand for the cluster's present state, and not for what is to come."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from webhook.catalog.snapshot import is_header, is_marked
from webhook.catalog.usage import LISTINGS
from webhook.fields import (
    Object,
    Path,
    as_map,
    as_text,
    get,
    group_kind,
    labels_of,
    maps_in,
    name_of,
    namespace_of,
)
from webhook.manifests import inputs
from webhook.manifests.cluster import is_of_the_cluster, place_of
from webhook.manifests.excerpts import Excerpt
from webhook.manifests.inputs import InputError
from webhook.manifests.reviewer import Reviewed
from webhook.manifests.stored_pods import mistake_in

POD = ("", "Pod")


class Found(NamedTuple):
    object: Object
    excerpt: tuple[str, int]
    # Where in that its document starts, and its path in the document.
    within: tuple[int, Path] = (0, ())
    # By itself. Its owners are usage too.
    is_usage: bool = False
    error: InputError | None = None


def listing_name(obj: Object) -> str:
    group, kind = group_kind(obj)
    plural = f"{kind.lower()}{'es' if kind.endswith('s') else 's'}"
    return f"{plural}.{group}" if group else plural


def found_in(excerpt: Excerpt, on_error: Callable[[InputError], None]) -> Iterator[Found]:
    errors: list[InputError] = []
    for document in excerpt.documents(errors.append):
        for path, obj in inputs.objects_in(document.value):
            found = Found(obj, excerpt.key, (document.start, path), _is_usage(obj))
            if found.is_usage and group_kind(obj) == POD and (mistake := mistake_in(obj)):
                cause = f"cannot tell what this pod takes up: {mistake}"
                found = found._replace(
                    error=InputError(excerpt.name, cause, *place_of(excerpt, document, path))
                )
            yield found
    for error in errors:
        on_error(error)
        # It keeps the excerpt from being passed over, whatever else that holds.
        yield Found({}, excerpt.key)


def _is_only_of_the_cluster(obj: Object) -> bool:
    """A DaemonSet also has pods."""
    return is_of_the_cluster(obj) and group_kind(obj) != ("apps", "DaemonSet")


def _is_usage(obj: Object) -> bool:
    if _is_only_of_the_cluster(obj):
        return False
    if group_kind(obj) == POD:
        return bool(get(obj, ("spec", "nodeName")) or get(obj, ("status", "phase")))
    is_stored = bool(get(obj, ("metadata", "uid"))) and "status" in obj
    return is_stored or is_marked(obj) or listing_name(obj) in LISTINGS


class Usage:
    def __init__(self, found: list[Found], namespace: str) -> None:
        self._found, self._namespace = found, namespace
        self.errors = [each.error for each in found if each.error]
        self._named: dict[tuple[str, str, str], list[Found]] = {}
        for each in found:
            if not _is_only_of_the_cluster(each.object):
                self._named.setdefault(self._title(each.object), []).append(each)
        present = [each for each in found if each.is_usage]
        self._places = {(each.excerpt, each.within) for each in present}
        for each in present:
            for reference in _references(each.object):
                owner = self._named_by(reference, each.object)
                if owner and (owner.excerpt, owner.within) not in self._places:
                    self._places.add((owner.excerpt, owner.within))
                    present.append(owner)
        # With a uid and a namespace each, and a uid in each reference to an owner.
        self.objects = [self._identified(each.object) for each in present if not each.error]
        self.of_the_cluster = list(self._of_the_cluster())

    @property
    def is_shown(self) -> bool:
        told = (each.object for each in self._found)
        return bool(self._places) or any(get(o, ("status", "used")) or "usageAt" in o for o in told)

    def includes(self, workload: Reviewed) -> bool:
        assert isinstance(workload.source, Excerpt)
        return (workload.source.key, (workload.document.start, workload.path)) in self._places

    def excerpts_of_usage(self, only_snapshots: bool) -> set[tuple[str, int]]:
        """Those that hold nothing else, and so need not be read again."""
        others = {
            each.excerpt
            for each in self._found
            if not (is_marked(each.object) if only_snapshots else (each.excerpt, each.within) in self._places)
        }
        return {each.excerpt for each in self._found} - others

    def _of_the_cluster(self) -> Iterator[Object]:
        """Those of snapshots come first, since the others count over them."""
        snapshots = {each.excerpt[0] for each in self._found if is_header(each.object)}
        found = [each for each in self._found if is_of_the_cluster(each.object)]
        for each in sorted(found, key=lambda each: each.excerpt[0] not in snapshots):
            yield self._identified(each.object)

    def _title(self, obj: Object) -> tuple[str, str, str]:
        return group_kind(obj)[1], namespace_of(obj) or self._namespace, name_of(obj)

    def _named_by(self, reference: Object, owned: Object) -> Found | None:
        """One that is stored comes before a new manifest of the same name."""
        title = as_text(reference.get("kind")), self._title(owned)[1], as_text(reference.get("name"))
        named = self._named.get(title, [])
        if title[0] == "Pod" or is_marked(owned):
            named = [each for each in named if each.is_usage]
        return max(named, key=lambda each: each.is_usage, default=None)

    def _uid(self, obj: Object) -> str:
        return as_text(get(obj, ("metadata", "uid"))) or "/".join(self._title(obj))

    def _identified(self, obj: Object) -> Object:
        _, namespace, name = self._title(obj)
        # Pods that have only a `generateName` are not one and the same.
        uid = self._uid(obj) if get(obj, ("metadata", "name")) else str(id(obj))
        metadata = as_map(obj.get("metadata")) | {"name": name, "namespace": namespace, "uid": uid}
        metadata["labels"] = {key: str(value) for key, value in labels_of(obj).items()}
        if references := _references(obj):
            metadata["ownerReferences"] = [self._resolved(each, obj, len(references)) for each in references]
        return obj | {"metadata": metadata} | {key: as_text(obj.get(key)) for key in ("apiVersion", "kind")}

    def _resolved(self, reference: Object, owned: Object, among: int) -> Object:
        owner = self._named_by(reference, owned)
        if reference.get("uid") and (owner is None or get(owner.object, ("metadata", "uid"))):
            return reference
        metadata = {"namespace": namespace_of(owned), "name": reference.get("name")}
        obj = owner.object if owner else reference | {"metadata": metadata}
        implied = {"apiVersion": obj.get("apiVersion"), "controller": among == 1}
        return implied | reference | {"uid": self._uid(obj)}


def _references(obj: Object) -> list[Object]:
    return maps_in(get(obj, ("metadata", "ownerReferences")))
