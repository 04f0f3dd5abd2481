"""The exceptions in an audit: which are in use, which are about to end, and which have ended."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from webhook.cli.terminal import count, table
from webhook.config import Exemption, Settings
from webhook.faults.findings import Finding
from webhook.fields import Object, printable
from webhook.house import exceptions

_SOON = 7


class Listed(NamedTuple):
    exception: Exemption
    position: int
    state: str
    # How many denials it spares.
    uses: int

    def as_json(self) -> Object:
        """With the keys of a finding, since it stands among them."""
        each = self.exception
        return {
            "namespace": each.namespace,
            "kind": "Exception",
            "name": each.name,
            "rule": each.rule,
            "severity": "warn",
            "path": f"exceptions[{self.position}]",
            "message": f"{self.state}, sparing {count(self.uses, 'denial')}: {each.reason}",
            "state": self.state,
            "until": each.until.isoformat(),
            "uses": self.uses,
        }


def listed(settings: Settings, namespaces: list[str] | None, findings: Iterable[Finding]) -> list[Listed]:
    """Those of these namespaces, or with None of all."""
    uses, found = Counter(finding.exception for finding in findings), []
    for position, each in enumerate(settings.exceptions):
        if namespaces is None or each.namespace in namespaces:
            found.append(Listed(each, position, _state(each, uses[each]), uses[each]))
    return sorted(found, key=lambda each: each.exception.until)


def _state(exception: Exemption, uses: int) -> str:
    days = (exception.until - exceptions.today()).days
    if days < 0:
        return "ended"
    return "ends soon" if days <= _SOON else "in use" if uses else "unused"


def as_text(found: list[Listed]) -> str:
    rows = [
        [
            each.rule,
            each.namespace,
            printable(each.name),
            str(each.until),
            state,
            str(uses),
            printable(each.reason),
        ]
        for each, _, state, uses in found
    ]
    return "\n".join(table([["EXCEPTION", "NAMESPACE", "NAME", "UNTIL", "STATE", "USES", "REASON"], *rows]))
