"""Requests and limits against the bounds of LimitRanges."""

from collections.abc import Iterator
from typing import NamedTuple

from webhook.fields import brief, quoted
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.view.limit_ranges import Bounds, LimitRange
from webhook.view.release_marks import NO_MARKS, Marks

# In the identity of a breach that is for want of a figure.
UNSTATED = "unstated"


class Breach(NamedTuple):
    # Its last part is the resource.
    identity: tuple[str, ...]
    problem: str
    cure: str
    marks: Marks = NO_MARKS

    @property
    def message(self) -> str:
        return f"{self.problem}; {self.cure}"


def breaches(ranges: list[LimitRange], of_type: str, requests: Amounts, limits: Amounts) -> list[Breach]:
    return [
        breach._replace(marks=limit_range.marks)
        for limit_range in ranges
        for bounds in limit_range.bounds
        if bounds.type == of_type
        for breach in _of(bounds, f"LimitRange {quoted(limit_range.name)}", requests, limits)
    ]


def _of(bounds: Bounds, owner: str, requests: Amounts, limits: Amounts) -> Iterator[Breach]:
    def figure(section: str, name: str) -> str:
        sizes = requests if section == "request" else limits
        return f"the {brief(name)} {section} {amounts.spell(name, sizes[name])}"

    for name, least in sorted(bounds.least.items()):
        identity, bound = (owner, "min", name), amounts.spell(name, least)
        if name not in requests:
            problem = f"{owner} needs a {brief(name)} request"
            yield Breach((UNSTATED, *identity), problem, f"write one of {bound} or more")
        elif min(requests[name], limits.get(name, least)) < least:
            which = figure("request" if requests[name] < least else "limit", name)
            yield Breach(identity, f"{which} is below the min {bound} of {owner}", f"write {bound} or more")
    for name, most in sorted(bounds.most.items()):
        identity, bound = (owner, "max", name), amounts.spell(name, most)
        if name not in limits:
            problem = f"{owner} needs a {brief(name)} limit"
            yield Breach((UNSTATED, *identity), problem, f"write one of {bound} or less")
        elif max(limits[name], requests.get(name, 0)) > most:
            which = figure("limit" if limits[name] > most else "request", name)
            yield Breach(identity, f"{which} is above the max {bound} of {owner}", f"write {bound} or less")
    for name, ratio in sorted(bounds.ratio.items()):
        identity = (owner, "ratio", name)
        if not (requests.get(name) and limits.get(name)):
            problem = f"{owner} needs a {brief(name)} request and limit above 0"
            yield Breach((UNSTATED, *identity), problem, "write both")
        elif limits[name] * ONE > ratio * requests[name]:
            times = f"{ratio / ONE:g} times {figure('request', name)}"
            problem = f"{figure('limit', name)} is over {times}, the most that {owner} allows"
            yield Breach(identity, problem, "bring the two closer")
