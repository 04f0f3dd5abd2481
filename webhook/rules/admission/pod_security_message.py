"""Many violations as one short sentence."""

from collections.abc import Sequence

from webhook.fields import quoted
from webhook.rules.admission.pod_security_pod import Action, Violation

# Just room for the four settings that a pod with no securityContext needs. A warning that is too long
# keeps its last 183 characters, and at this length the level is still among them.
_LONGEST = 213
_LONGEST_NAMES = 50


def message_of(opening: str, violations: Sequence[Violation]) -> str:
    """What to write, for as many of the first violations as fit."""
    names: dict[tuple[Action, str], list[str]] = {}
    for violation in violations:
        names.setdefault((violation.action, violation.what), []).append(violation.name)
    cures = [(action, what + _listed(named)) for (action, what), named in names.items()]
    shown = len(cures)
    while shown > 1 and len(_sentence(opening, cures, shown)) > _LONGEST:
        shown -= 1
    return _sentence(opening, cures, shown)


def _listed(names: list[str]) -> str:
    shown: list[str] = []
    for name in dict.fromkeys(filter(None, names)):
        if shown and len(", ".join([*shown, quoted(name)])) > _LONGEST_NAMES:
            shown.append("...")
            break
        shown.append(quoted(name))
    return f" ({', '.join(shown)})" if shown else ""


def _sentence(opening: str, cures: list[tuple[Action, str]], shown: int) -> str:
    by_action: dict[Action, list[str]] = {}
    for action, words in cures[:shown]:
        by_action.setdefault(action, []).append(words)
    clauses = [f"{action} {', '.join(words)}" for action, words in by_action.items()]
    if shown < len(cures):
        clauses.append(f"and {len(cures) - shown} more")
    return "; ".join([opening, *clauses])
