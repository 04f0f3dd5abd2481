"""AdmissionReview in and out."""

import re
from binascii import b2a_base64
from collections.abc import Sequence
from typing import Final, NamedTuple

import orjson

from webhook.annotations import PROBE_NAME
from webhook.engine import Request, Result
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, as_map, as_text, brief, name_of, printable, quoted
from webhook.server import decoding
from webhook.server.shortening import as_warning

API_VERSION: Final = "admission.k8s.io/v1"

# Once a request's warnings pass 4,096 characters, the API server cuts each to 256 and drops the rest.
# Both of our webhooks speak, and others may too.
_LONGEST_WARNING: Final = 256
_WARNING_BUDGET: Final = 1900
_MOST_DENIALS: Final = 20
# Where to cut a body, and what makes JSON of the rest. Within a string these quotes would be escaped.
_CUTS: Final = (
    (re.compile(rb',\s?"spec":\s?\{'), b"}}}"),
    # managedFields come after it. They are as deep as the object, and may be larger.
    (re.compile(rb'"deletionTimestamp":\s?"'), b'"deletionTimestamp":""}}}}'),
    (re.compile(rb',\s?"object":'), b',"object":{}}}'),
)
# Clients wait, and send the request again.
_RETRY: Final = {"code": 429, "reason": "TooManyRequests", "details": {"retryAfterSeconds": 2}}


class BadReview(ValueError):
    pass


class Review(NamedTuple):
    uid: str
    operation: str
    kind: str
    namespace: str
    name: str
    dry_run: bool
    # None if there is no object to look at: a DELETE, a CONNECT, or any subresource but a resize.
    request: Request | None

    @property
    def user(self) -> str:
        return self.request.user if self.request else ""


def parse(body: bytes) -> Review:
    """Raises BadReview or decoding.OverALimit."""
    try:
        review = decoding.decode(body)
    except ValueError as error:
        raise BadReview(f"the body is not JSON that can be read: {error}") from None
    if not isinstance(review, dict):
        raise BadReview(f"the body must be an AdmissionReview object, not {quoted(review)}")
    for key, expected in (("kind", "AdmissionReview"), ("apiVersion", API_VERSION)):
        if review.get(key) != expected:
            found = quoted(review[key]) if key in review else "missing"
            raise BadReview(f'{key} must be "{expected}", and is {found}')
    request = review.get("request")
    if not isinstance(request, dict):
        raise BadReview("the AdmissionReview has no request")
    uid, operation = as_text(request.get("uid")), as_text(request.get("operation")) or "CREATE"
    if not uid:
        raise BadReview("request.uid is missing or is not text")
    namespace, obj = as_text(request.get("namespace")), request.get("object")
    engine_request = None
    subresource = request.get("subResource")
    if operation in ("CREATE", "UPDATE") and (not subresource or subresource == "resize"):
        if not isinstance(obj, dict):
            raise BadReview(f"request.object is missing or is not an object, which a {operation} needs")
        old = (as_map(request.get("oldObject")) or None) if operation == "UPDATE" else None
        manager = as_text(as_map(request.get("options")).get("fieldManager"))
        user = as_text(as_map(request.get("userInfo")).get("username"))
        is_probe = request.get("dryRun") is True and name_of(obj).startswith(PROBE_NAME)
        engine_request = Request(
            obj,
            old,
            namespace or "default",
            manager,
            nonce=uid,
            user=user,
            is_resize=bool(subresource),
            is_probe=is_probe,
        )
    kind, name = as_text(as_map(obj).get("kind")), as_text(request.get("name"))
    return Review(uid, operation, kind, namespace, name, request.get("dryRun") is True, engine_request)


def parse_start(body: bytes) -> Review:
    """Of a body that cannot be read whole. An API server sends the object last, and its metadata first."""
    for start_of_the_rest, ending in _CUTS:
        if cut := start_of_the_rest.search(body):
            try:
                return parse(body[: cut.start()] + ending)
            except (BadReview, decoding.OverALimit):
                pass
    raise BadReview("the body does not start as an AdmissionReview does")


def answer(uid: str, result: Result, may_retry: bool = False, of_its_start: str = "") -> bytes:
    denials = [finding for finding in result.findings if finding.severity is Severity.DENY]
    response: Object = {"uid": uid, "allowed": not denials}
    told = result.findings
    if denials:
        response["status"] = {"code": 403, "reason": "Forbidden", "message": _denial(denials)}
        if may_retry:
            response["status"] |= _RETRY
        # A denial carries no patch, so nothing was repaired.
        told = [finding for finding in told if finding.severity is Severity.WARN]
    elif result.patch:
        response["patchType"] = "JSONPatch"
        response["patch"] = b2a_base64(orjson.dumps(result.patch), newline=False).decode()
    if told or result.failures:
        response["warnings"] = [f"muster {failure}" for failure in result.failures] + _warnings(told)
    if of_its_start:
        response["warnings"] = [printable(of_its_start), *response.get("warnings", [])]
    if result.findings:
        rules: dict[str, set[str]] = {}
        for finding in (*told, *denials):
            rules.setdefault(str(finding.severity), set()).add(finding.rule)
        response["auditAnnotations"] = {severity: ",".join(sorted(ids)) for severity, ids in rules.items()}
    return _envelope(response)


def admit_after_error(uid: str, error: Exception) -> bytes:
    name = type(error).__name__
    warning = f"muster failed on this object ({name}), so it is admitted unchanged and unchecked"
    audit = {"error": name}
    return _envelope({"uid": uid, "allowed": True, "warnings": [warning], "auditAnnotations": audit})


def _envelope(response: Object) -> bytes:
    return orjson.dumps({"apiVersion": API_VERSION, "kind": "AdmissionReview", "response": response})


def _denial(denials: Sequence[Finding]) -> str:
    lines = [printable(str(finding))[:1000] for finding in denials[:_MOST_DENIALS]]
    if more := len(denials) - len(lines):
        lines.append(f"and {more} more; `muster check` lists them all")
    return "\n".join(lines)


def _warnings(findings: Sequence[Finding]) -> list[str]:
    warnings: list[str] = []
    room = _WARNING_BUDGET
    for position, finding in enumerate(findings):
        warning = as_warning(finding, _LONGEST_WARNING)
        room -= len(warning)
        if room < 0:
            rest = findings[position:]
            rules = brief(", ".join(sorted({finding.rule for finding in rest})))
            return [*warnings, f"muster: {len(rest)} more ({rules}); `muster check` lists them all"]
        warnings.append(warning)
    return warnings
