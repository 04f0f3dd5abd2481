"""The reference parts of the docs. Each stands between two comments in its page."""

import inspect
import json
from collections.abc import Iterable, Sequence
from typing import Any

from webhook.catalog import CAUSES, CHECKS, DEFAULT_MODES, KINDS, REPAIRS, RULES, SOURCES
from webhook.faults.fault import Gate
from webhook.faults.rules import Check, Repair, Rule
from webhook.gang import sizing
from webhook.kinds.kind import Docs, Kind
from webhook.settings.schema import KEYS
from webhook.view.source import Source
from webhook.why.known_failures import KNOWN_FAILURES


def rules(page: str) -> str:
    rows = [
        [f"[`{rule.id}`](#{rule.id})", _part_of(rule), f"`{DEFAULT_MODES[rule.id]}`", _kinds_of(rule.needs)]
        for rule in RULES.values()
    ]
    page = _fill(page, "rules", _table(["Rule", "Kind or gate", "Default", "Needs"], rows))
    page = _fill(page, "repairs", _sections(REPAIRS.values()))
    for gate in Gate:
        page = _fill(page, gate, _sections(check for check in CHECKS if check.gate is gate))
    others = [rule for rule in RULES.values() if not isinstance(rule, Check | Repair)]
    return _fill(page, "wiring", _sections(others))


def causes(page: str) -> str:
    in_order = sorted(CAUSES.values(), key=lambda cause: (cause.is_at_any_gate, list(Gate).index(cause.gate)))
    rows = [["any" if each.is_at_any_gate else each.gate, f"`{each.id}`", each.meaning] for each in in_order]
    failures = [[each.name, each.advice] for each in KNOWN_FAILURES]
    page = _fill(page, "failures", _table(["It fails with", "What to try"], failures))
    return _fill(page, "causes", _table(["Gate", "Cause", "Meaning"], rows))


def kinds(page: str) -> str:
    """Kinds of which the same is said share a row."""
    alike: dict[tuple[str, Docs], list[Kind]] = {}
    for kind in KINDS:
        versions = f"{kind.group}/".lstrip("/") + "`, `".join(kind.versions)
        alike.setdefault((f"`{versions}`", kind.docs), []).append(kind)
    rows = [
        [_listing(kind.kind for kind in same), versions, *docs] for (versions, docs), same in alike.items()
    ]
    header = ["Kind", "API version", "Pods that run at once", "Its own minimum", "Main container"]
    return _fill(page, "kinds", _table(header, rows))


def settings(page: str) -> str:
    keys = [[f"`{key}`", _default(each.get("default")), each["description"]] for key, each in KEYS.items()]
    injections = [
        [
            f"`{each.name}`",
            f"{each.added_to}, as an init container" if each.init else each.added_to,
            ", ".join(each.requests),
            ", ".join(each.limits),
        ]
        for each in dict.fromkeys(each for kind in KINDS for each in kind.injects)
    ]
    page = _fill(page, "settings", _table(["Key", "Default", "Meaning"], keys))
    return _fill(page, "injected", _table(["Name", "Added to", "Requests", "Limits"], injections))


def operations(page: str) -> str:
    rows = [
        [source.kind, f"`{source.name}`", _users_of(source)]
        for source in SOURCES
        if not source.command_line_only
    ]
    return _fill(page, "sources", _table(["Source", "In metrics", "Watched for"], rows))


def _users_of(source: Source[Any]) -> str:
    if source in sizing.SOURCES or any(source in kind.reads for kind in KINDS):
        return "Sizing, so always"
    return _listing(rule.id for rule in RULES.values() if source in rule.needs + rule.reads)


def _part_of(rule: Rule) -> str:
    if isinstance(rule, Check):
        return f"`{rule.gate}`"
    return "Repair" if isinstance(rule, Repair) else "Wiring"


def _kinds_of(sources: Iterable[Source[Any]]) -> str:
    return ", ".join(source.kind for source in sources)


def _sections(chosen: Iterable[Rule]) -> str:
    return "\n\n".join(f"### `{rule.id}`\n\n{inspect.getdoc(rule.run)}" for rule in chosen)


def _default(value: object) -> str:
    if value is None:
        return ""
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def _listing(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (
        "|" + "|".join(f" {cell} " if cell else " " for cell in row) + "|" for row in (header, *rows)
    )
    return "\n".join([head, "|---" * len(header) + "|", *body])


def _fill(page: str, name: str, text: str) -> str:
    opening, closing = f"<!-- make generate: {name} -->", "<!-- end -->"
    before, _, rest = page.partition(opening)
    if closing not in rest:
        raise SystemExit(f"a page lacks {opening}, or the {closing} after it")
    return f"{before}{opening}\n\n{text}\n\n{rest[rest.index(closing) :]}"
