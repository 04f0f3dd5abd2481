"""Phrases that several gates share."""

from collections import Counter
from datetime import UTC, datetime
from math import ceil

from webhook.fields import Object, as_text, brief, name_of, namespace_of, printable
from webhook.resources import amounts
from webhook.why.audience import private
from webhook.why.pods import Pod, owner_of

# A scheduler's and a queue's messages list every reason, and the one that matters may come last.
_LONGEST_QUOTE = 600
MOST_NAMED = 3
# Of the year 9999.
_LAST_SECOND = 253_402_300_799

# A workload's kind, namespace and name.
Title = tuple[str, str, str]
# How much each holds.
Holdings = Counter[Title]


def said(who: str, words: object) -> str:
    """The cluster's own words, on one line. Empty if it has none."""
    text = " ".join(as_text(words).split())
    cut = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return f"{brief(who)} says: {printable(cut)}" if cut else ""


def pods(count: int, one: str = "", many: str = "") -> str:
    """With the form of a verb that suits the count."""
    return f"1 pod {one}".rstrip() if count == 1 else f"{count:,} pods {many}".rstrip()


def duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{int(seconds // size)} {unit}"
    return f"{max(int(seconds), 0)} seconds"


def as_time(seconds: float) -> str:
    """In RFC 3339. A limit is rounded up."""
    return datetime.fromtimestamp(min(max(ceil(seconds), 0), _LAST_SECOND), UTC).strftime(
        "%Y-%m-%dT%H:%M:%SZ"
    )


def named(workload: Title) -> str:
    return private([workload[1]], plainly_named(workload), "a workload of another namespace")


def plainly_named(workload: Title) -> str:
    kind, namespace, name = map(brief, workload)
    return f"{kind} {namespace}/{name}"


def listed(names: list[str], total: int) -> str:
    names = names[:MOST_NAMED]
    if total > len(names):
        names.append(f"{total - len(names):,} more")
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else "".join(names)


def holdings_of(holders: list[Pod], resource: str) -> Holdings:
    holdings: Holdings = Counter()
    for pod in holders:
        holdings[pod.title] += pod.takes(resource)
    return holdings


def job_of(obj: Object, own_kind: str) -> Title:
    """The job that a queue's record stands for, or the record itself if it has no owner."""
    owner = owner_of(obj)
    kind, name = (owner.kind, owner.name) if owner else (own_kind, name_of(obj))
    return kind, namespace_of(obj), name


def in_use_by(holdings: Holdings, resource: str) -> str:
    largest = sorted((+holdings).items(), key=lambda pair: (-pair[1], pair[0]))
    names = [f"{named(who)} ({amounts.spell(resource, size)})" for who, size in largest[:MOST_NAMED]]
    namespaces, in_all = {who[1] for who, _ in largest}, amounts.spell(resource, sum(holdings.values()))
    elsewhere = f"in use in {'other' if len(namespaces) == 1 else 'several'} namespaces ({in_all})"
    return private(namespaces, f"in use by {listed(names, len(largest))}", elsewhere) if names else ""
