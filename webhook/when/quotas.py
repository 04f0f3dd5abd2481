"""The admission gate, for a workload that is submitted now: what its ResourceQuotas have left."""

from collections import Counter
from dataclasses import replace

from webhook.capacity.fit import Fit, amount
from webhook.capacity.quotas import in_quotas
from webhook.faults.fault import Gate
from webhook.fields import as_map, as_text, quoted
from webhook.gang.sizing import Role
from webhook.resources import amounts
from webhook.resources.quantity import ONE
from webhook.view.quotas import QUOTAS as STATED_QUOTAS
from webhook.when.shortage import holders_of
from webhook.when.time_limits import pod_gone_by
from webhook.why.admission import in_status, quota_in_use
from webhook.why.case import Case
from webhook.why.ending import ending
from webhook.why.evidence import EVENTS
from webhook.why.holders import holders_in
from webhook.why.passage import Hurdle, Passage, Starts, held_by, latest, worst_of
from webhook.why.pods import owner_in
from webhook.why.stamps import time_of


class Quotas(Hurdle):
    def __init__(self, case: Case, roles: list[Role]) -> None:
        self._case, self._roles = case, roles
        # By namespace, quota and key: what the workloads before this one would take.
        self._taken: Counter[tuple[str, str, str]] = case.evidence.memory.setdefault(Quotas, Counter())
        # By namespace and quota: how many of them would wait for it.
        self._waiting: Counter[tuple[str, str]] = case.evidence.memory.setdefault("at quotas", Counter())
        kind = case.subject.workload.kind
        self._own_key = f"count/{kind.resource}.{kind.group}"

    def lets_in(self, role: Role, pods: int) -> bool:
        roles = [replace(each, members=pods, reserved=0) if each is role else each for each in self._roles]
        return self._is_seen and not self._of_its_own_count() and not any(map(_is_short, self._fits(roles)))

    def passage(self) -> Passage:
        if not self._is_seen:
            return Passage(Starts.UNKNOWN, Gate.ADMISSION, "its namespace's ResourceQuotas cannot be seen")
        if refusal := self._of_its_own_count():
            return refusal
        fits = [fit for fit in self._fits(self._roles) if _is_short(fit)]
        if not fits:
            return Passage(Starts.NOW, Gate.ADMISSION)
        short = list(map(self._shortage, fits))
        # A quota keeps no order, so any that waits could take what comes free.
        ahead = max(self._rivals_at(fit.ceiling.name) for fit in fits)
        by = None if ahead else latest([each.by for each in short])
        return worst_of(short)._replace(by=by, ahead=ahead)

    def submit(self, passage: Passage) -> None:
        """Of one that does not fit, as many pods are made as do."""
        namespace = self._case.namespace
        fits, pods = self._fits(self._roles), sum(role.pods for role in self._roles)
        made = min([pods, *((fit.ceiling.most - fit.in_use) * pods // fit.needed for fit in fits)])
        self._waiting.update({(namespace, fit.ceiling.name) for fit in fits if _is_short(fit)})
        for fit in fits:
            self._taken[namespace, fit.ceiling.name, fit.ceiling.key] += fit.needed * max(made, 0) // pods
        self._taken[namespace, "", self._own_key] += ONE

    def _rivals_at(self, quota: str) -> int:
        """Of stored workloads, those that it has refused since they last made a pod."""
        case, refused = self._case, set()
        for event in case.evidence.objects(EVENTS, case.namespace) or []:
            if f"exceeded quota: {quota}," not in as_text(event.get("message")):
                continue
            owner = owner_in(as_map(event.get("involvedObject")))
            stored = case.evidence.stored(case.namespace, owner)
            pods = case.evidence.pods_of(case.namespace, owner.uid) or []
            if stored and not ending(stored) and all(pod.created[:19] <= time_of(event) for pod in pods):
                refused.add(holders_in(case).top_of(case.namespace, owner).uid)
        return len(refused - {case.uid}) + self._waiting[case.namespace, quota]

    @property
    def _is_seen(self) -> bool:
        return self._case.subject.context.view.shows_all(STATED_QUOTAS, self._case.namespace)

    def _fits(self, roles: list[Role]) -> list[Fit]:
        subject = self._case.subject
        return [
            fit._replace(in_use=self._used(fit))
            for fit in in_quotas([roles], subject.workload, subject.context)
        ]

    def _used(self, fit: Fit) -> int:
        """A quota that is new, or is written in a file, has no status."""
        case, quota = self._case, fit.ceiling
        used = in_status(case, quota.name, "used").get(quota.key)
        if used is None:
            used = sum(
                pod.takes(quota.resource)
                for pod in case.evidence.pods(case.namespace) or []
                if not pod.has_ended
            )
        return (
            used
            - sum(pod.takes(quota.resource) for pod in case.pods)
            + self._taken[case.namespace, quota.name, quota.key]
        )

    def _shortage(self, fit: Fit) -> Passage:
        case, quota, pods = self._case, fit.ceiling, sum(role.pods for role in self._roles)
        left = max(quota.most - fit.in_use, 0)
        figures = f"{amounts.spell(quota.resource, left)} of {amounts.spell(quota.resource, quota.most)}"
        needs = amount(quota.resource, fit.needed)
        message = f"it needs {needs}, and ResourceQuota {quoted(quota.name)} has {figures} left"
        holding = [pod for pod in case.neighbours() if pod.takes(quota.resource) and pod not in case.pods]
        in_the_way = holders_of(case, holding, quota.resource)
        if not case.needs_all_at_once and left * pods // fit.needed >= case.together:
            starts, message = (
                Starts.LATER,
                f"{message}; some of its pods would start now, and the rest as others end",
            )
        else:
            starts = held_by(
                quota_in_use(case, quota.name, quota.key, fit.in_use, quota.most, fit.needed // pods)
            ).starts
            message += (
                "; what does not end holds too much of it" if starts is Starts.NEVER and holding else ""
            )
        if quota.doubt:
            return Passage(Starts.UNKNOWN, Gate.ADMISSION, f"{message}, but {quota.doubt}", in_the_way)
        limits = sorted((at, pod.takes(quota.resource)) for pod in holding if (at := pod_gone_by(case, pod)))
        # Which pods a quota with scopes counts is not known.
        if starts is Starts.LATER and sum(pod.takes(quota.resource) for pod in holding) == fit.in_use:
            left = quota.most - fit.in_use
            for at, size in limits:
                left += size
                if left >= fit.needed:
                    return Passage(starts, Gate.ADMISSION, message, in_the_way, by=at)
        return Passage(starts, Gate.ADMISSION, message, in_the_way)

    def _of_its_own_count(self) -> Passage | None:
        """An object counts until it is deleted, also when it has finished."""
        case, key = self._case, self._own_key
        for quota in case.subject.context.view[STATED_QUOTAS].get(case.namespace, ()):
            used = in_status(case, quota.name, "used").get(key, 0) + self._taken[case.namespace, "", key]
            if key in quota.hard and used >= quota.hard[key]:
                message = f"ResourceQuota {quoted(quota.name)} allows no more of its kind; delete one"
                return Passage(Starts.NEVER, Gate.ADMISSION, message)
        return None


def _is_short(fit: Fit) -> bool:
    return fit.in_use + fit.needed > fit.ceiling.most
