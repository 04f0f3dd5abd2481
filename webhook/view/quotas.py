"""ResourceQuotas, by namespace."""

from collections import defaultdict
from hashlib import md5
from sys import intern
from typing import NamedTuple

from webhook.fields import Object, annotations_of, as_list, as_map, as_text, get, labels_of, maps_in, name_of
from webhook.resources import quantity
from webhook.resources.amounts import Amounts
from webhook.view.interning import interned_amounts
from webhook.view.release_marks import MARK_KEYS, NO_MARKS, Marks, marks_of
from webhook.view.source import Items, Source

# A scope's name, an operator and its values.
Scope = tuple[str, str, tuple[str, ...]]

# Capsule lowers `hard` by what the tenant's other namespaces use, and notes the tenant's own figure here.
_TENANTS_FIGURE = "quota.capsule.clastix.io/hard-"
_LONGEST_KEY = 63
# Capsule's other quotas that move, by their labels. Their ceilings are in objects that are not in view.
_MOVING = {
    "projectcapsule.dev/global-resource-quota": "Capsule raises this quota as other namespaces use less",
    "projectcapsule.dev/pool": "Capsule raises this quota as it meets claims on the pool",
}


class Quota(NamedTuple):
    name: str
    hard: Amounts
    scopes: tuple[Scope, ...]
    marks: Marks = NO_MARKS
    # Why `hard` may rise with nobody's help.
    doubt: str = ""


def _quota(obj: Object) -> Quota:
    spec = as_map(obj.get("spec"))
    scopes: list[Scope] = [(as_text(scope), "Exists", ()) for scope in as_list(spec.get("scopes"))]
    for term in maps_in(get(spec, ("scopeSelector", "matchExpressions"))):
        values = tuple(map(as_text, as_list(term.get("values"))))
        scopes.append((as_text(term.get("scopeName")), as_text(term.get("operator")), values))
    hard = {key: max(size, _of_tenant(obj, key)) for key, size in interned_amounts(spec.get("hard")).items()}
    return Quota(intern(name_of(obj)), hard, tuple(scopes), marks_of(obj), _doubt(obj))


def _of_tenant(obj: Object, key: str) -> int:
    ending = key.replace("/", "_")
    if len(_TENANTS_FIGURE + ending) > _LONGEST_KEY:
        ending = md5(ending.encode(errors="replace"), usedforsecurity=False).hexdigest()
    return quantity.nanos(annotations_of(obj).get(_TENANTS_FIGURE + ending)) or 0


def _doubt(obj: Object) -> str:
    if name_of(obj) == "gke-resource-quotas":
        return "GKE raises this quota as it adds nodes"
    return next((doubt for label, doubt in _MOVING.items() if label in labels_of(obj)), "")


def _quotas(items: Items) -> dict[str, list[Quota]]:
    by_namespace = defaultdict(list)
    for key in sorted(items):
        by_namespace[key[0]].append(items[key])
    return dict(by_namespace)


QUOTAS = Source(
    "",
    ("v1",),
    "ResourceQuota",
    "resourcequotas",
    keep=_quota,
    build=_quotas,
    fields=("spec",),
    metadata_keys=(*MARK_KEYS, _TENANTS_FIGURE, *_MOVING),
    namespaced=True,
    built_in=True,
    has_short_name=True,
)
