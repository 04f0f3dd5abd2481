"""What the engine answers to every workload in the fixtures and the shared corpora."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from tests.support.admitting import APPLY, applied, assert_no_rule_failed
from tests.support.builders import with_metadata
from tests.support.paths import ROOT
from webhook import engine, settings
from webhook.fields import annotations_of
from webhook.manifests import inputs
from webhook.view import EMPTY
from webhook.view.sources import view_of

RECORD = Path(__file__).with_name("recorded.txt")
_FOLDERS = ("examples", "tests/faults", "tests/reports", "tests/submissions", "tests/verdicts")
OWN = [path for folder in _FOLDERS for path in sorted((ROOT / folder).rglob("*.yaml"))]
PUBLISHED = ("corpus/*/*.yaml", "field/**/*.y*ml")

_EVERY_RULE = dict.fromkeys(settings.DEFAULTS.rules, "enforce")
_CLUSTERS = {
    "default": (settings.DEFAULTS, EMPTY),
    "warning": (settings.parse({"mode": "warn"}), replace(EMPTY, version=(1, 31))),
    "strict": (
        settings.parse({"podGroups": True, "rules": _EVERY_RULE}),
        replace(EMPTY, pod_group_apis=frozenset({"volcano", "coscheduling"})),
    ),
}


def answers_for(path):
    """The file's other objects stand for the cluster."""
    objects = list(inputs.read(str(path)).objects(on_error=lambda error: None))
    for cluster, (chosen, base) in _CLUSTERS.items():
        view = view_of(objects, base)
        for position, obj in enumerate(objects):
            for step, result in _life_of(obj, chosen, view):
                yield {"cluster": cluster, "object": position, "step": step} | _as_json(
                    assert_no_rule_failed(result)
                )


def key_of(path):
    """Another project's file goes by its digest, which gives away nothing that it holds."""
    return str(path.relative_to(ROOT)) if path in OWN else sha256(path.read_bytes()).hexdigest()[:16]


def digest_of_answers(path):
    return sha256(json.dumps(list(answers_for(path)), sort_keys=True).encode()).hexdigest()[:16]


def _life_of(obj, chosen, view):
    checked = engine.review(engine.Request(obj, offline=True), chosen, view)
    if checked.subject is None:
        return
    yield "check", checked
    sent = applied(with_metadata(obj, annotations=annotations_of(obj)), obj)
    request = engine.Request(sent, field_manager=APPLY, nonce="1", user="someone")
    created = engine.review(request, chosen, view)
    yield "create", created
    yield "validate", engine.validate(request._replace(object=created.object), chosen, view)
    yield "apply again", engine.review(request._replace(old_object=created.object), chosen, view)
    yield "stored earlier", engine.review(request._replace(old_object=sent), chosen, view)
    yield "validate update", engine.validate(request._replace(old_object=sent), chosen, view)


def _as_json(result):
    gang = result.gang
    return {
        "patch": result.patch,
        "findings": [f"{finding.severity} {finding}" for finding in result.findings],
        "gang": gang and [gang.min_member, gang.min_resources, gang.shapes, gang.incomplete],
    }
