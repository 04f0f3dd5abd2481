"""What RBAC lets each ServiceAccount do with pods, and whether it may make ConfigMaps.

Nothing else of a role or a binding is kept.
"""

from functools import partial

from webhook.fields import Object, as_list, as_text, get, maps_in, only
from webhook.view.source import Items, Key, Source, as_kept

# Those with which a pod makes others, and follows them.
POD_VERBS = ("create", "get", "watch")
MAKE_CONFIG_MAPS = "create configmaps"
ALL_RIGHTS = (*POD_VERBS, MAKE_CONFIG_MAPS)
_ACCOUNT, _ACCOUNTS = "system:serviceaccount:", "system:serviceaccounts"

# The kind and name of a role.
RoleName = tuple[str, str]


def names_for(namespace: str, account: str) -> tuple[str, ...]:
    """The user and the groups that a ServiceAccount is to the API server."""
    return f"{_ACCOUNT}{namespace}:{account}", f"{_ACCOUNTS}:{namespace}", _ACCOUNTS, "system:authenticated"


def _rights(role: Object) -> tuple[str, ...] | None:
    rules = maps_in(role.get("rules"))
    if role.get("aggregationRule") and not rules:
        return ALL_RIGHTS  # A controller has yet to fill them in.
    verbs = set()
    for rule in rules:
        groups, resources = as_list(rule.get("apiGroups")), as_list(rule.get("resources"))
        listed = as_list(rule.get("verbs")) if "" in groups or "*" in groups else []
        # A request to create has no name to match.
        possible = POD_VERBS[1:] if rule.get("resourceNames") else POD_VERBS
        allowed = {verb for verb in possible if verb in listed or "*" in listed}
        if "pods" in resources or "*" in resources:
            verbs |= allowed
        if "create" in allowed and ("configmaps" in resources or "*" in resources):
            verbs.add(MAKE_CONFIG_MAPS)
    return tuple(sorted(verbs)) or None


def _with_only_rights(role: Object) -> Object:
    rights = _rights(role) or ()
    rules = [
        {"apiGroups": [""], "resources": ["pods"], "verbs": [each for each in rights if each in POD_VERBS]}
    ]
    if MAKE_CONFIG_MAPS in rights:
        rules.append({"apiGroups": [""], "resources": ["configmaps"], "verbs": ["create"]})
    return only(role, ("apiVersion", "kind", "metadata")) | {"rules": rules}


def _name_of(subject: Object) -> str:
    """Empty for people and their groups. A ServiceAccount may leave its namespace to the binding."""
    name = as_text(subject.get("name"))
    if subject.get("kind") == "ServiceAccount":
        return f"{_ACCOUNT}{as_text(subject.get('namespace'))}:{name}"
    return name if name.startswith((_ACCOUNT, _ACCOUNTS)) or name == "system:authenticated" else ""


def _binding(obj: Object) -> tuple[RoleName, tuple[str, ...]] | None:
    role = as_text(get(obj, ("roleRef", "kind"))), as_text(get(obj, ("roleRef", "name")))
    names = tuple(filter(None, map(_name_of, maps_in(obj.get("subjects")))))
    return (role, names) if names else None


def _without_people(binding: Object) -> Object:
    return binding | {"subjects": list(filter(_name_of, maps_in(binding.get("subjects"))))}


def _by_subject(items: Items) -> dict[Key, set[RoleName]]:
    found: dict[Key, set[RoleName]] = {}
    for (namespace, _), (role, names) in items.items():
        for name in names:
            whole = name.replace(f"{_ACCOUNT}:", f"{_ACCOUNT}{namespace}:")
            found.setdefault((namespace, whole), set()).add(role)
    return found


_source = partial(
    Source, "rbac.authorization.k8s.io", ("v1",), command_line_only=True, built_in=True, is_sparse=True
)
_roles = partial(
    _source, keep=_rights, build=as_kept, fields=("rules", "aggregationRule"), trim=_with_only_rights
)
_bindings = partial(
    _source, keep=_binding, build=_by_subject, fields=("roleRef", "subjects"), trim=_without_people
)

ROLES = _roles("Role", "roles", namespaced=True)
CLUSTER_ROLES = _roles("ClusterRole", "clusterroles")
ROLE_BINDINGS = _bindings("RoleBinding", "rolebindings", namespaced=True)
CLUSTER_ROLE_BINDINGS = _bindings("ClusterRoleBinding", "clusterrolebindings")
RBAC = (ROLES, CLUSTER_ROLES, ROLE_BINDINGS, CLUSTER_ROLE_BINDINGS)
