"""The one pure function behind the webhook, the CLI and the audit: repair, size, annotate, check."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from webhook import annotations, records
from webhook.capacity.subject import Subject
from webhook.catalog import KNOWN, SCHEDULERS, kind_for
from webhook.config import Mode, Settings
from webhook.editor import Editor, json_patch
from webhook.engine.checks import run_checks
from webhook.engine.modes import Modes
from webhook.engine.repairs import Repairs
from webhook.engine.severity import Judge
from webhook.faults.findings import Finding, RuleFailure, Severity
from webhook.fields import Object, Path, annotations_of, as_text, controller_of, get, namespace_of
from webhook.gang import sizing
from webhook.gang.sizing import Gang
from webhook.house import scope
from webhook.house.exceptions import excepted
from webhook.kinds.context import Context
from webhook.kinds.reading import read_edited, read_workload
from webhook.kinds.workload import Workload
from webhook.pacing import OutOfTime, Stage, without_pause
from webhook.records import Moved
from webhook.rules import annotating
from webhook.rules.spec.invalid_annotation import invalid_annotation
from webhook.rules.systems import with_pods
from webhook.rules.wiring.gang_wiring import GANG_WIRING, wire
from webhook.rules.wiring.writer import Writer
from webhook.settings import DEFAULTS
from webhook.updates.history import History
from webhook.updates.recorded import read_repairs
from webhook.view import EMPTY, View


class Request(NamedTuple):
    object: Object
    # The stored object, on an UPDATE.
    old_object: Object | None = None
    # Used where the object names none.
    namespace: str = "default"
    field_manager: str = ""
    # Makes gang names unique, since an object has no UID yet at CREATE.
    nonce: str = ""
    # The object is a file or is being audited: it gets repairs, but no annotations and no wiring.
    offline: bool = False
    # Who sent it. Empty if that is not known, as for a file.
    user: str = ""
    # It changes a running Pod's resources through the `resize` subresource.
    is_resize: bool = False
    # It is the dry run that `muster probe` sends, which could not keep every site's house rules.
    is_probe: bool = False

    @property
    def is_from_person(self) -> bool:
        """Kubernetes' own components and all ServiceAccounts have names that start with `system:`."""
        return bool(self.user) and not self.user.startswith("system:")

    @property
    def is_controlled(self) -> bool:
        return controller_of(self.object) is not None and _is_taken_at_its_word(self)


@dataclass(slots=True)
class Result:
    # The object with the patch applied. It shares what is unchanged with the request's.
    object: Object
    patch: list[Object] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    # The repaired workload as the checks saw it, or None if muster leaves the object alone.
    subject: Subject | None = None
    failures: list[RuleFailure] = field(default_factory=list)
    # The first stage that a server's limits kept from being finished. A library's caller has none.
    stopped_at: Stage | None = None

    @property
    def gang(self) -> Gang | None:
        return self.subject.gang if self.subject else None

    @property
    def allowed(self) -> bool:
        return all(finding.severity is not Severity.DENY for finding in self.findings)


def review(request: Request, settings: Settings = DEFAULTS, view: View = EMPTY) -> Result:
    """Repair, size, wire, annotate and check. The request's objects are never changed."""
    run = _start(request, settings, view, for_repairs=True)
    if run is None:
        return Result(request.object)
    if run.modes.overall is Mode.OFF:
        return Result(request.object, [], run.watch())
    if not run.is_ours:
        return validate(request, settings, view) if request.offline else Result(request.object)
    editor = Editor(request.object)
    moved = run.repair(editor)
    stage, edits, told = Stage.GANG, editor.checkpoint(), len(run.findings)
    try:
        gang = run.size()
        if gang:
            run.wire(Editor(editor.object) if request.offline else editor, gang)
        if not request.offline:
            run.annotate(editor, gang, moved)
        stage = Stage.CHECKS
        subject = run.check(editor.object, gang, editor.origins, is_final=request.offline)
    except OutOfTime:
        if stage is Stage.GANG:
            del run.findings[told:]
            without_pause(partial(editor.roll_back, edits))
            without_pause(partial(run.annotate, editor, None, moved))
        return run.result(editor, None, stage)
    return run.result(editor, subject, None)


def validate(request: Request, settings: Settings = DEFAULTS, view: View = EMPTY) -> Result:
    """Check the object as it stands."""
    run = _start(request, settings, view, for_repairs=False)
    if run is None or run.modes.overall is Mode.OFF:
        return Result(request.object)
    gang = run.size()
    subject = run.check(request.object, gang, {}, is_final=True)
    if request.is_resize and gang and run.modes[invalid_annotation.id] is not Mode.OFF:
        run.findings += annotating.outdated(run.workload, gang)
    return Result(request.object, [], run.findings, subject, run.failures)


def _start(request: Request, settings: Settings, view: View, for_repairs: bool) -> "_Run | None":
    obj = request.object
    kind = kind_for(obj, settings)
    if kind is None or _is_being_deleted(request):
        return None
    namespace = (namespace_of(obj) or request.namespace) if kind.namespaced else ""
    wired = _stored_wiring(request)
    context = Context(KNOWN, settings, view, namespace, wired=wired, is_for_a_submitter=not request.offline)
    history = History(obj, request.old_object, request.field_manager, context, for_repairs)
    workload = read_workload(obj, history.context)
    if workload is None:
        return None
    is_ours = not (workload.kind.is_pod and _is_not_our_pod(request))
    if not (is_ours or _is_held_to_house_rules(request, workload, context)):
        return None
    return _Run(request, workload, history, Modes(workload, context), is_ours)


def _is_held_to_house_rules(request: Request, workload: Workload, context: Context) -> bool:
    if not context.settings.house_rules or request.is_probe:
        return False
    return scope.is_judged(workload, request.user, request.offline and not workload.is_stored, context)


def _stored_wiring(request: Request) -> records.Wired | None:
    """The record on a new object is a copy's. What is audited is itself the stored one."""
    is_audited = request.offline and get(request.object, ("metadata", "resourceVersion"))
    stored = request.object if is_audited else request.old_object
    return records.read_wired(stored) if stored else None


def _is_being_deleted(request: Request) -> bool:
    """On a CREATE the timestamp is the client's: server-side apply passes it on, and may drop it later."""
    if get(request.object, ("metadata", "deletionTimestamp")) is None:
        return False
    return request.old_object is not None or not request.user


def _is_not_our_pod(request: Request) -> bool:
    if _is_taken_at_its_word(request):
        pod = request.object
        is_mirror = "kubernetes.io/config.mirror" in annotations_of(pod)
        if is_mirror or any(each.is_placeholder(pod) for each in SCHEDULERS if each.is_placeholder):
            return True
    return request.is_controlled and get(request.object, ("spec", "resources")) is None


def _is_taken_at_its_word(request: Request) -> bool:
    """Anyone can write an owner or an annotation. A stored Pod has been judged, and cannot change much."""
    is_stored_pod = request.old_object is not None and request.object.get("kind") == "Pod"
    return is_stored_pod or not request.is_from_person


class _Run:
    """The steps of one review, and the findings so far."""

    def __init__(
        self, request: Request, workload: Workload, history: History, modes: Modes, is_ours: bool
    ) -> None:
        """Only house rules look at a pod that is not ours."""
        self.request, self.workload, self.history, self.modes = request, workload, history, modes
        self.context, self.is_ours = history.context, is_ours
        self.controlled = request.is_controlled
        self.only_repaired = not is_ours or (self.controlled and workload.kind.is_pod)
        self.findings: list[Finding] = []
        self.failures: list[RuleFailure] = []

    def repair(self, editor: Editor) -> dict[str, Moved]:
        repairs = Repairs(editor, self.workload, self.history, self.modes, self.request.offline)
        drafts, failures = repairs.repair_all()
        self.failures += failures
        self.findings += [finding for draft in drafts for finding in draft.findings]
        if editor.checkpoint():
            self.workload = read_edited(self.workload, editor, self.context)
        return {draft.pod_set.name: draft.moved for draft in drafts}

    def watch(self) -> list[Finding]:
        if not self.history.stored_repairs:
            return []
        repairs = Repairs(Editor(self.request.object), self.workload, self.history, self.modes, offline=False)
        return [finding for pod_set in self.workload.repairable for finding in repairs.watch(pod_set)]

    def size(self) -> Gang | None:
        if not self.workload.kind.sized or self.only_repaired:
            return None
        return sizing.size(self.workload, self.context, stored=self.history.stored is not None)

    def wire(self, editor: Editor, gang: Gang) -> None:
        writer, mode = Writer(editor, self.workload, gang, self.context), self.modes[GANG_WIRING.id]
        checkpoint = editor.checkpoint()
        try:
            self.findings += wire(writer, mode, self.history.stored, self.request.nonce, self.request.offline)
        except Exception as error:
            self.failures.append(RuleFailure(GANG_WIRING.id, error))
            editor.roll_back(checkpoint)

    def annotate(self, editor: Editor, gang: Gang | None, moved: dict[str, Moved]) -> None:
        repairs = {finding.rule for finding in self.findings if finding.severity is Severity.REPAIR}
        repairs |= self.history.stored_repairs | read_repairs(self.request.object, KNOWN)
        figures = annotating.figures(self.workload, gang) if gang else {}
        stored = self.history.stored
        if gang and stored and self.workload.kind.keeps_figures:
            is_same_spec = stored.root.get("spec") == editor.object.get("spec")
            if is_same_spec or self._is_same_size(figures, stored):
                figures = {key: as_text(annotations_of(stored.root).get(key)) or None for key in figures}
        listed = ",".join(sorted(repairs)) or None
        wanted = {annotations.REPAIRS: listed, **figures, annotations.MOVED: records.encode_moved(moved)}
        self.findings += annotating.write(editor, wanted)

    def _is_same_size(self, figures: annotating.Figures, stored: Workload) -> bool:
        """A new maximum alone is no reason to restart pods that get a copy of the annotations."""
        before = annotating.figures(stored, sizing.size(stored, self.context, stored=True))
        if not stored.kind.restarts_when_edited:
            before[annotations.MAX_RESOURCES] = figures[annotations.MAX_RESOURCES]
        return figures == before

    def check(self, obj: Object, gang: Gang | None, origins: Mapping[Path, Path], is_final: bool) -> Subject:
        """`is_final` says that no other webhook will change the object after this."""
        self.workload.root = obj  # with the wiring, which `gang-deadlock` reports on
        subject = Subject(self.workload, gang, self.context, origins)
        has_house_rules = _is_held_to_house_rules(self.request, self.workload, self.context)
        if self.only_repaired and not has_house_rules:
            return subject
        subject = with_pods(subject)
        # A file is yet to meet the webhooks.
        if subject.held and is_final and (self.workload.is_stored or not self.request.offline):
            subject.held.note_past_webhooks(self.history.stored)
        # A later webhook may yet add a priority class or a toleration, or send the job to another cluster.
        # An API server, which always names the user, asks again at /validate.
        awaits_others = not is_final and bool(self.request.user or subject.may_be_sent_away)
        judge = Judge(subject, self.history.stored, self.controlled, self.request.user)
        checks = () if self.only_repaired else None
        found, failures = run_checks(subject, self.modes, judge, not awaits_others, checks)
        if has_house_rules and (is_final or not self.request.user):
            found += self._broken_house_rules(subject, judge)
        if found and self.context.settings.exceptions:
            found = excepted(found, self.workload.root, self.context)
        self.findings += [self._at_the_authors_path(finding, origins) for finding in found]
        self.failures += failures
        return subject

    def _broken_house_rules(self, subject: Subject, judge: Judge) -> list[Finding]:
        checks = self.context.settings.house_rules.worth_running(subject)
        found, failures = run_checks(subject, self.modes, judge, True, checks)
        self.failures += failures
        stored = self.history.stored
        # Someone is editing a part of another workload, which answers for what the part was made with.
        if found and stored and scope.is_a_part(stored.root, self.context):
            return [each for each in found if each.severity is Severity.DENY or each.would_deny]
        return found

    def result(self, editor: Editor, subject: Subject | None, stopped_at: Stage | None) -> Result:
        patch = without_pause(lambda: json_patch(self.request.object, editor.object))
        return Result(editor.object, patch, self.findings, subject, self.failures, stopped_at)

    def _at_the_authors_path(self, finding: Finding, origins: Mapping[Path, Path]) -> Finding:
        """A warning keeps the stored path, so that the API server merges it with the one from /validate."""
        if finding.path in origins and (finding.severity is Severity.DENY or self.request.offline):
            return replace(finding, path=origins[finding.path])
        return finding
