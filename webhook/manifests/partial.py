"""Reviews of objects that are not what the cluster will get: patches, and the bases that they change."""

from dataclasses import replace

from webhook import engine
from webhook.config import Mode, Settings
from webhook.engine import Request, Result
from webhook.faults.findings import Finding, Severity
from webhook.fields import as_map, get
from webhook.manifests import patches, templates
from webhook.view import View

# What these find is wrong with a value, whatever the rest of the object says.
_OF_VALUES = frozenset(
    (
        "pod-level-resources",
        "gpu-name",
        "quantity-type",
        "misplaced-resources",
        "invalid-resources",
        "fractional-device",
        "tiny-memory",
    )
)


def sameness(finding: Finding) -> tuple[object, ...]:
    """A patch may move the items of a list."""
    return finding.rule, *(step for step in finding.path if isinstance(step, str))


def of_patch(request: Request, settings: Settings, view: View) -> Result:
    def holds(finding: Finding) -> bool:
        # A null deletes the base's value.
        is_set = get(request.object, finding.path) is not None
        is_a_value = is_set and not any(map(patches.is_directive, finding.path))
        return (
            finding.rule in _OF_VALUES
            and is_a_value
            and not templates.is_of_a_placeholder(finding, request.object)
        )

    result = engine.review(request, settings, view)
    return _with_only(list(filter(holds, result.findings)), result, request, settings, view)


def of_base(request: Request, built: Result, settings: Settings, view: View) -> Result:
    """With the findings that the built object has too. Its own only warn, since this is no kustomize."""
    written, metadata = request.object, as_map(built.object.get("metadata"))
    # Its namespace and labels decide which quota and queue it meets.
    own = {key: metadata[key] for key in ("namespace", "labels", "annotations") if key in metadata}
    request = request._replace(object=written | {"metadata": as_map(written.get("metadata")) | own})
    result = (
        built
        if request.object == built.object and not built.patch
        else engine.review(request, settings, view)
    )
    confirmed: dict[object, list[Finding]] = {}
    for each in built.findings:
        if not templates.is_of_a_placeholder(each, built.object):
            confirmed.setdefault(sameness(each), []).append(each)
    kept = []
    for each in result.findings:
        if alike := confirmed.get(sameness(each)):
            same = alike.pop(alike.index(each) if each in alike else 0)
            if (each.severity is Severity.REPAIR) == (same.severity is Severity.REPAIR):
                kept.append(each if each.severity is Severity.REPAIR else replace(same, path=each.path))
    result = _with_only(kept, result, request, settings, view)
    result.findings += [
        replace(each, severity=Severity.WARN, message=f"as patched, {each.message}")
        for alike in confirmed.values()
        for each in alike
    ]
    restored = {
        key: written[key] if key == "metadata" else value
        for key, value in result.object.items()
        if key in written or key != "metadata"
    }
    return replace(result, object=restored)


def _with_only(
    kept: list[Finding], result: Result, request: Request, settings: Settings, view: View
) -> Result:
    """A repair that is not told is not made."""
    unwanted = {
        each.rule for each in result.findings if each.severity is Severity.REPAIR and each not in kept
    }
    if unwanted:
        rules = {**settings.rules, **dict.fromkeys(unwanted, Mode.OFF)}
        result = engine.review(request, replace(settings, rules=rules), view)
        kept = [each for each in kept if each.severity is not Severity.REPAIR or each in result.findings]
    return replace(result, findings=kept)
