"""A file that has a workload before a limit on it. The webhook then judges it by the limit that is stored."""

from typing import Any, NamedTuple

from webhook import engine
from webhook.capacity.quotas import in_quotas
from webhook.capacity.subject import Subject
from webhook.catalog import QUEUES, SCHEDULERS
from webhook.config import Mode
from webhook.engine import Request, Result
from webhook.engine.modes import Modes
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, group_kind, labels_of, name_of, namespace_of, quoted
from webhook.view import View
from webhook.view.limit_ranges import LIMIT_RANGES
from webhook.view.quotas import QUOTAS
from webhook.view.release_marks import marks_of
from webhook.view.source import Key, Source

# A line and a column.
Place = tuple[int, int]

# The rule that speaks for each where the stored limit is not known.
_RULES: dict[Source[Any], str] = {
    QUOTAS: "pod-over-quota",
    LIMIT_RANGES: "limit-range",
    **{source: "gang-over-queue" for queue in QUEUES for source in queue.limits},
    **{source: "gang-over-queue" for scheduler in SCHEDULERS for source in scheduler.sources},
}
_SOURCES = {(source.group, source.kind): source for source in _RULES}


class _Version(NamedTuple):
    file: str
    place: Place
    object: Object


class _Late(NamedTuple):
    source: Source[Any]
    key: Key
    # What the files have of it up to the workload, if anything, and what they leave in the end.
    earlier: Object | None
    last: _Version


class Limits:
    """The quotas, LimitRanges and queues in some files, each in the order of its versions."""

    def __init__(self, namespace: str) -> None:
        self._namespace = namespace
        # By source and namespace, and then by name.
        self._versions: dict[tuple[Source[Any], str], dict[str, list[_Version]]] = {}

    def add(self, file: str, place: Place, obj: Object) -> None:
        if source := _SOURCES.get(group_kind(obj)):
            namespace = (namespace_of(obj) or self._namespace) if source.namespaced else ""
            versions = self._versions.setdefault((source, namespace), {}).setdefault(name_of(obj), [])
            versions.append(_Version(file, place, obj))

    def __bool__(self) -> bool:
        return bool(self._versions)

    def warnings(self, file: str, place: Place, result: Result, stored: View) -> list[Finding]:
        """For the workload at that place. `stored` is the cluster without the files."""
        subject = result.subject
        if not (subject and subject.gang and subject.pods and result.allowed) or subject.workload.is_stored:
            return []
        known, unknown = list[_Late](), list[_Late]()
        for source, key in self._on(subject):
            versions = self._versions.get((source, key[0]), {}).get(key[1], [])
            if versions and versions[-1].file == file and versions[-1].place > place:
                earlier = [each.object for each in versions if each.file != file or each.place < place]
                is_known = earlier or key in stored.items_of(source) or stored.shows_all(source, key[0])
                late = _Late(source, key, earlier[-1] if earlier else None, versions[-1])
                (known if is_known else unknown).append(late)
        found = _denials_before(known, subject, stored) if known else []
        return found or [each for late in unknown for each in _doubt_of(late, subject)][:1]

    def _on(self, subject: Subject) -> list[tuple[Source[Any], Key]]:
        """Those that the workload is held to."""
        assert subject.gang
        context, namespace = subject.context, subject.context.namespace
        quotas = {fit.ceiling.name for fit in in_quotas(subject.gang.stages, subject.workload, context)}
        found: list[tuple[Source[Any], Key]] = [(QUOTAS, (namespace, name)) for name in sorted(quotas)]
        ranges = self._versions.get((LIMIT_RANGES, namespace), {})
        found += [(LIMIT_RANGES, (namespace, name)) for name in ranges]
        found += [(job.source, ("", queue.name)) for job in subject.scheduled for queue in job.lineage]
        if subject.held:
            limits = subject.held.limits(lambda source: self._versions.get((source, ""), {}))
            found += [(source, ("", name)) for source, name in limits]
        return list(dict.fromkeys(found))


def _denials_before(lates: list[_Late], subject: Subject, stored: View) -> list[Finding]:
    context = subject.context
    view = context.view
    for source in {late.source for late in lates}:
        items = dict(view.items_of(source))
        for _, key, earlier, _ in (late for late in lates if late.source is source):
            items[key] = source.keep(earlier) if earlier else stored.items_of(source).get(key)
        view = view.with_items(source, {key: kept for key, kept in items.items() if kept is not None})
    request = Request(subject.workload.root, namespace=context.namespace, offline=True)
    findings = engine.review(request, context.settings, view).findings
    opening = f"it comes before {_named(lates[0])}, so put that first, or the first apply is denied"
    return [
        Finding(each.rule, Severity.WARN, each.path, f"{opening}: {each.message}")
        for each in findings
        if each.severity is Severity.DENY
    ]


def _doubt_of(late: _Late, subject: Subject) -> list[Finding]:
    workload, rule = subject.workload, _RULES[late.source]
    # Helm adds its marks as it installs, so what it only renders has none.
    both = workload.root, late.last.object
    is_helms = all(labels_of(each).get("app.kubernetes.io/managed-by") == "Helm" for each in both)
    is_one_release = is_helms or not marks_of(workload.root).isdisjoint(marks_of(late.last.object))
    if is_one_release or Modes(workload, subject.context)[rule] is Mode.OFF:
        return []
    message = (
        f"it comes before {_named(late)}, so the webhook judges it by what is stored. "
        "If this file raises that limit, put it first, or the first apply is denied"
    )
    return [Finding(rule, Severity.WARN, (*workload.path, "spec"), message)]


def _named(late: _Late) -> str:
    return f"{late.source.kind} {quoted(late.key[1])} on line {late.last.place[0]}"
