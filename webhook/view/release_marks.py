"""The marks by which a tool knows the objects that it applies together."""

from sys import intern

from webhook.fields import Object, annotations_of, as_text, labels_of

Marks = frozenset[str]

_ARGO_CD = "argocd.argoproj.io/tracking-id"
# Argo CD before 3.0 goes by this label. Charts set it too, so any of the others outranks it.
_INSTANCE = "app.kubernetes.io/instance"
# Each tool's labels or annotations, whose values together name one release.
_TOOLS = (
    ("meta.helm.sh/release-name", "meta.helm.sh/release-namespace"),
    (_ARGO_CD,),
    ("argocd.argoproj.io/instance",),
    ("applyset.kubernetes.io/part-of",),
    ("kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace"),
    ("kapp.k14s.io/app",),
)
MARK_KEYS = (*(key for keys in _TOOLS for key in keys), _INSTANCE)
NO_MARKS: Marks = frozenset()


def marks_of(obj: Object) -> Marks:
    """Two objects that have one in common are of one release."""
    written = labels_of(obj) | annotations_of(obj)
    values = {key: as_text(written.get(key)) for key in MARK_KEYS}
    # After the application's name comes the object's own.
    values[_ARGO_CD] = values[_ARGO_CD].partition(":")[0]
    tools = [keys for keys in _TOOLS if values[keys[0]]] or ([(_INSTANCE,)] if values[_INSTANCE] else [])
    marks = [" ".join([keys[0], *(values[key] for key in keys)]) for keys in tools]
    return frozenset(map(intern, marks)) or NO_MARKS
