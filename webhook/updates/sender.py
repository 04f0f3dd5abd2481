"""The client that sent a request, and what the object's managedFields say of it.

The API server fills in managedFields before any webhook runs. So they still list a field that a repair has
moved away, under the client whose file had it.
"""

from typing import Any, Final

from webhook import records
from webhook.fields import Object, Path, as_text, get, maps_in
from webhook.pacing import count_work
from webhook.updates.fields import Fields

_CLIENT_SIDE_APPLY: Final = "kubectl-client-side-apply"
# Argo CD runs kubectl's apply under its own name.
_ARGO_CD: Final = ("argocd-controller", "argocd-application-controller")
_BY_HAND: Final = ("kubectl-patch", "kubectl-edit", "kubectl-annotate")


class _Managers:
    """The entries of one object's managedFields, by whose they are."""

    def __init__(self, obj: Object | None, name: str) -> None:
        self.applies: list[Any] = []
        self.has_helm_3 = False
        own_applies: list[Any] = []
        own_updates: list[Any] = []
        every: list[Any] = []
        unfiled: list[Any] = []
        for entry in maps_in(get(obj, ("metadata", "managedFields"))):
            manager, operation, fields = entry.get("manager"), entry.get("operation"), entry.get("fieldsV1")
            # A release may pass from one program that runs Helm to another.
            is_own = bool(manager == name) or (_is_helm(name) and _is_helm(manager))
            every.append(fields)
            if operation == "Apply" or (manager != _CLIENT_SIDE_APPLY and manager not in _ARGO_CD):
                unfiled.append(fields)
            if operation == "Apply":
                self.applies.append(fields)
                if is_own:
                    own_applies.append(fields)
            elif operation == "Update":
                self.has_helm_3 = self.has_helm_3 or _is_helm(manager)
                if is_own:
                    own_updates.append(fields)
        self.has_applied, self.has_updated = bool(own_applies), bool(own_updates)
        self.applied, self.updated, self.anyones = Fields(own_applies), Fields(own_updates), Fields(every)
        # What was set by clients that write no last-applied. None if there are no entries to go by.
        self.unfiled = Fields(unfiled) if every else None


class Sender:
    def __init__(self, obj: Object, old: Object | None, field_manager: str) -> None:
        self._obj, self._old, self._name = obj, old, field_manager
        self._managers: _Managers | None = None
        self._earlier_managers: _Managers | None = None
        self._applied_without: dict[Path, Fields] = {}
        self._item_keys: dict[Path, str] = {}
        self.is_by_hand = field_manager in _BY_HAND
        self.is_helm = _is_helm(field_manager)
        is_argo_cds_kubectl = field_manager in _ARGO_CD and not self._now().has_applied
        self.is_client_side_apply = field_manager == _CLIENT_SIDE_APPLY or is_argo_cds_kubectl

    @property
    def is_helm_3(self) -> bool:
        """It patches as Helm 3 does, and as Helm 4 does for a release that Helm 3 made."""
        return self.is_helm and (self._now().has_updated or not self._now().has_applied)

    @property
    def helm_3_has_written(self) -> bool:
        """Whether it has, in this request or an earlier one."""
        return self._now().has_helm_3

    def applies_whole(self, path: Path) -> bool:
        """Whether the field is in a list that its server-side apply replaces, and does not merge."""
        return self._is_in_a_whole_list(self._now().applied, path)

    def may_bypass_last_applied(self, path: Path) -> bool:
        """Whether a client that writes no last-applied, such as `kubectl patch`, may have set the field."""
        fields = self._now().unfiled
        return fields is None or self._at(fields, path) is not None or self._is_in_a_whole_list(fields, path)

    def applies(self, path: Path) -> bool:
        """Whether the file that it last applied server-side has the field."""
        return self._at(self._now().applied, path) is not None

    def applied_before(self, path: Path) -> bool:
        """The same, as it was before this request."""
        if self._earlier_managers is None:
            self._earlier_managers = _Managers(self._old, self._name)
        return self._at(self._earlier_managers.applied, path) is not None

    def has_written(self, path: Path) -> bool:
        """Whether it set the field in some request that was no server-side apply."""
        return self._at(self._now().updated, path) is not None

    def is_anothers(self, path: Path) -> bool:
        """Whether another client set the field, as `kubectl set resources` and `kubectl rollout undo` do."""
        # `kubectl rollout undo` goes by the name of kubectl's server-side apply.
        is_own = self.applies(path) or (self._name != "kubectl" and self.has_written(path))
        return not is_own and self._at(self._now().anyones, path) is not None

    def is_in_an_applied_file(self, path: Path, but_without: Path) -> bool:
        """Whether any client's server-side apply has the one field and not the other."""
        if but_without not in self._applied_without:
            files = [each for each in self._now().applies if self._at(Fields([each]), but_without) is None]
            self._applied_without[but_without] = Fields(files)
        return self._at(self._applied_without[but_without], path) is not None

    def _now(self) -> _Managers:
        if self._managers is None:
            self._managers = _Managers(self._obj, self._name)
        return self._managers

    def _is_in_a_whole_list(self, fields: Fields, path: Path) -> bool:
        found = [self._at(fields, path[:depth]) for depth, step in enumerate(path) if isinstance(step, int)]
        return any(each is not None and each.is_whole for each in found)

    def _at(self, fields: Fields, path: Path) -> Fields | None:
        count_work(1)
        found: Fields | None = fields
        for depth, step in enumerate(path):
            if found is None:
                break
            found = found.child(f"f:{step}" if isinstance(step, str) else self._key_of(path[: depth + 1]))
        return found

    def _key_of(self, item: Path) -> str:
        """managedFields know the items of a list by their names."""
        if item not in self._item_keys:
            name = str(get(self._obj, (*item, "name")))
            self._item_keys[item] = "k:" + records.encode({"name": name})
        return self._item_keys[item]


def _is_helm(manager: Any) -> bool:
    """Also Flux's helm-controller, and Terraform's provider."""
    return "helm" in as_text(manager)
