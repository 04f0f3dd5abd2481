"""Every kind that muster handles."""

from typing import TYPE_CHECKING, Final

from webhook.declarations import declared_in
from webhook.fields import Object, group_kind
from webhook.kinds.declared import kind_of
from webhook.kinds.kind import Kind

if TYPE_CHECKING:
    from webhook.settings import Settings

_MODULES: Final = (
    "builtin",
    "ray",
    "kubeflow",
    "katib",
    "trainjob",
    "training_runtimes",
    "jobset",
    "lws",
    "volcano",
    "spark",
    "kserve",
    "llm_service",
    "app_wrapper",
    "notebook",
    "grove",
    "argo",
)

KINDS: Final = declared_in("webhook.kinds", _MODULES, Kind)
_BY_NAME: Final = {(kind.group, kind.kind): kind for kind in KINDS}


def known(settings: "Settings") -> list[Kind]:
    """With those of the settings, which never replace one of ours."""
    return [*KINDS, *(kind_of(declared) for name, declared in settings.kinds.items() if name not in _BY_NAME)]


def kind_for(obj: Object, settings: "Settings") -> Kind | None:
    name = group_kind(obj)
    if name in _BY_NAME:
        return _BY_NAME[name]
    return kind_of(settings.kinds[name]) if name in settings.kinds else None
