"""The kinds that the chart sends to the webhook, the sources that it may read, and the schema of `config`."""

import json
from collections import defaultdict
from typing import Any

from webhook.catalog import KINDS, SOURCES
from webhook.settings.schema import SCHEMA

_NOTICE = "`make generate` writes this file."


def kinds(_text: str) -> str:
    lines = [f"# The kinds that muster knows, Pods apart. {_NOTICE}", "kinds:"]
    for kind in KINDS:
        if not kind.is_pod:
            versions = ", ".join(kind.versions)
            entry = f'group: "{kind.group}", versions: [{versions}], resource: {kind.resource}'
            lines.append(f"  - {{{entry}}}" if kind.namespaced else f"  - {{{entry}, scope: Cluster}}")
    return "\n".join(lines) + "\n"


def sources(_text: str) -> str:
    by_group = defaultdict(list)
    for source in SOURCES:
        if not source.command_line_only:
            by_group[source.group].append(source.resource)
    lines = [f"# What muster may list and watch. {_NOTICE}", "sources:"]
    for group, resources in sorted(by_group.items()):
        lines.append(f'  - {{group: "{group}", resources: [{", ".join(sorted(resources))}]}}')
    return "\n".join(lines) + "\n"


def schema(text: str) -> str:
    """All but `config` is kept by hand."""
    values = json.loads(text)
    values["properties"]["config"] = {
        "$comment": "`make generate` writes this part.",
        **SCHEMA,
        "type": "object",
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
