"""The kinds that the chart sends to the webhook, what its pods may read, and the schema of `config`."""

import json
from collections import defaultdict
from typing import Any

from webhook.catalog import KINDS, RULES, SOURCES
from webhook.settings.schema import SCHEMA
from webhook.watch.rights import READS

_NOTICE = "`make generate` writes this file."
_OF_THE_WEBHOOK = {(source.group, source.resource) for source in SOURCES if not source.command_line_only}


def kinds(_text: str) -> str:
    lines = [f"# The kinds that muster knows, Pods apart. {_NOTICE}", "kinds:"]
    for kind in KINDS:
        if not kind.is_pod:
            versions = ", ".join(kind.versions)
            entry = f'group: "{kind.group}", versions: [{versions}], resource: {kind.resource}'
            lines.append(f"  - {{{entry}}}" if kind.namespaced else f"  - {{{entry}, scope: Cluster}}")
    return "\n".join(lines) + "\n"


def sources(_text: str) -> str:
    return f"# What muster may list and watch. {_NOTICE}\nsources:\n{_by_group(_OF_THE_WEBHOOK)}"


def watched(_text: str) -> str:
    workloads = {(kind.group, kind.resource) for kind in KINDS if kind.namespaced}
    groups = _by_group({*_OF_THE_WEBHOOK, *workloads, *READS})
    return f"# What the watcher may list and watch. {_NOTICE}\nwatched:\n{groups}"


def _by_group(pairs: set[tuple[str, str]]) -> str:
    by_group = defaultdict(list)
    for group, resource in sorted(pairs):
        by_group[group].append(resource)
    return "".join(
        f'  - {{group: "{group}", resources: [{", ".join(resources)}]}}\n'
        for group, resources in by_group.items()
    )


def schema(text: str) -> str:
    """All but `config` is kept by hand."""
    values = json.loads(text)
    values["properties"]["config"] = {
        "$comment": "`make generate` writes this part.",
        **SCHEMA,
        "type": "object",
        # Helm cannot compare `rules` with the ids of house rules, but muster does when it starts.
        "if": {"not": {"required": ["houseRules"]}},
        "then": {"properties": {"rules": {"propertyNames": {"enum": list(RULES)}}}},
    }
    return _as_json(values) + "\n"


def _as_json(value: Any, margin: str = "") -> str:
    """What is short stays on one line."""
    line, inner = json.dumps(value), margin + "  "
    if len(margin) + len(line) <= 100 or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _as_json(item, inner) for item in value) + f"\n{margin}]"
    entries = (f"{inner}{json.dumps(key)}: {_as_json(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(entries) + f"\n{margin}}}"
