"""Findings as SARIF 2.1.0, for code scanning."""

import inspect
from urllib.parse import quote

import webhook
from webhook.catalog import RULES
from webhook.cli.report import Row, is_a_stream
from webhook.fields import Object, dotted, printable
from webhook.manifests.inputs import InputError


def log_of(rows: list[Row], errors: list[InputError], failures: list[str]) -> Object:
    ids = sorted({row.finding.rule for row in rows})
    driver = {"name": "muster", "version": webhook.__version__, "rules": list(map(_rule, ids))}
    notes: list[Object] = [{"level": "error", "message": _text(failure)} for failure in failures]
    for error in errors:
        places = [] if is_a_stream(error.name) else [_location(error.name, error.line)]
        notes.append({"level": "error", "message": _text(str(error)), "locations": places})
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": not notes, "toolExecutionNotifications": notes}],
        "results": [_result(row, ids.index(row.finding.rule)) for row in rows],
    }
    return {"version": "2.1.0", "runs": [run]}


def _rule(rule_id: str) -> Object:
    """A house rule is described by its message alone."""
    about = (inspect.getdoc(RULES[rule_id].run) or "") if rule_id in RULES else ""
    paragraph = " ".join(about.partition("\n\n")[0].split())
    return {"id": rule_id, **({"fullDescription": _text(paragraph)} if paragraph else {})}


def _result(row: Row, rule_index: int) -> Object:
    file, line = row.place_in_the_repository
    field = {
        "logicalLocations": [{"fullyQualifiedName": f"{row.kind}/{row.name} {dotted(row.finding.path)}"}]
    }
    return {
        "ruleId": row.finding.rule,
        "ruleIndex": rule_index,
        "level": row.level,
        "message": _text(row.in_one_line),
        "locations": [(_location(file, line) if file else {}) | field],
    }


def _location(file: str, line: int) -> Object:
    uri = quote(file.removeprefix("./"), errors="surrogateescape")
    artifact = {"uri": f"file://{uri}" if uri.startswith("/") else uri}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": max(line, 1)}}}


def _text(text: str) -> Object:
    return {"text": printable(text)}
