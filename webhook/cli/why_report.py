"""A diagnosis as text and as JSON."""

import click

from webhook.faults.causes import Cause, Diagnosis, Verdict
from webhook.faults.fault import Gate
from webhook.fields import Object, name_of, namespace_of, printable
from webhook.why.wording import as_time

_HEADLINES = {
    Verdict.RUNNING: "is running.",
    Verdict.FINISHED: "has finished.",
    Verdict.WAITING: "is waiting. It can start when others finish.",
    Verdict.BLOCKED: "is blocked. It will not start until someone changes something.",
    Verdict.UNKNOWN: "is not known to have started, and what can be seen does not say whether it will.",
}
_COLOURS = {"ok": "green", Verdict.WAITING: "yellow", Verdict.BLOCKED: "red", Verdict.UNKNOWN: "yellow"}
_INDENT = " " * 22


def title(obj: Object) -> str:
    return printable(f"{obj['kind']}/{name_of(obj)}")


def as_json(obj: Object, diagnosis: Diagnosis, unseen: list[str]) -> Object:
    causes = [
        {"rule": each.rule, "gate": each.gate, "outlook": each.outlook, "message": _in_one_line(each)}
        for each in diagnosis.causes
    ]
    broken = [{"rule": each.rule, "message": printable(each.message)} for each in diagnosis.broken_rules]
    return {
        "kind": obj["kind"],
        "name": name_of(obj),
        "namespace": namespace_of(obj),
        "verdict": diagnosis.verdict,
        "gate": diagnosis.gate,
        "causes": causes,
        "by": diagnosis.by and as_time(diagnosis.by),
        "unseen": unseen,
        **({"houseRules": broken} if broken else {}),
    }


def as_text(obj: Object, diagnosis: Diagnosis) -> str:
    headline = _HEADLINES[diagnosis.verdict]
    if diagnosis.verdict is Verdict.WAITING and all(cause.kind.is_under_way for cause in diagnosis.causes):
        headline = "is waiting. Nothing is known to be wrong."
    elif diagnosis.verdict is Verdict.WAITING and diagnosis.gate is Gate.STARTUP:
        headline = "is waiting. Kubernetes should get past this by itself."
    lines = [f"{click.style(title(obj), bold=True)} {headline}"]
    if diagnosis.verdict is Verdict.FINISHED:
        for cause in diagnosis.causes:
            lines += [f"  {printable(cause.message)}", *(f"    {printable(each)}" for each in cause.details)]
        return "\n".join(lines)
    lines.append("")
    for gate in Gate:
        causes = [cause for cause in diagnosis.causes if cause.gate is gate]
        for position, cause in enumerate(causes):
            state = "note" if diagnosis.verdict is Verdict.RUNNING else cause.verdict
            lines.append(_row("" if position else gate, state, f"{cause.message} [{cause.rule}]"))
            lines += [_INDENT + printable(detail) for detail in cause.details]
        if not causes:
            state = "ok" if gate in diagnosis.passed else "-"
            lines.append(_row(gate, state, diagnosis.passed.get(gate, "")))
    if diagnosis.broken_rules:
        lines += ["", "  It breaks a house rule, so it may not grow, and would be denied if submitted again:"]
        lines += [f"    {printable(each.message)} [{each.rule}]" for each in diagnosis.broken_rules]
    if diagnosis.by:
        lines += ["", f"  It starts by {as_time(diagnosis.by)}, unless other work comes first."]
    return "\n".join(lines)


def as_row(obj: Object, diagnosis: Diagnosis) -> list[str]:
    return [title(obj), diagnosis.verdict, diagnosis.gate or "", printable(diagnosis.deciding.message)]


def _row(gate: str, state: str, text: str) -> str:
    styled = click.style(state, fg=_COLOURS.get(state))
    return f"  {gate:<11}{styled}{' ' * (9 - len(state))}{printable(text)}".rstrip()


def _in_one_line(cause: Cause) -> str:
    return printable("; ".join([cause.message, *cause.details]))
