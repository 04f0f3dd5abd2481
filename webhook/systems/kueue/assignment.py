"""Whether a job's pod sets can be shared out over the flavors of its ClusterQueue."""

from collections.abc import Callable, Iterable

from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.systems.kueue.charge import Charge
from webhook.systems.kueue.sources import ResourceGroup

# Past either, a job is taken to fit. Kueue itself takes fewer pod sets than this.
_MOST_TRIES, _MOST_POD_SETS = 2000, 32


class Claim:
    """What one charge needs of one resource group."""

    def __init__(self, charge: Charge, needs: Amounts, objections: dict[str, str]) -> None:
        """`objections` has, for each flavor of the group, what rules it out, if anything."""
        self.charge, self.needs, self.objections = charge, needs, objections
        self.flavors = [name for name, objection in objections.items() if not objection]


class Allotment:
    """The claims on one resource group. Each takes one flavor for all of that group's resources."""

    def __init__(
        self, group: ResourceGroup, claims: list[Claim], room: Callable[[str, Iterable[str]], Amounts]
    ) -> None:
        """`room` gives the most of some resources in a flavor, and leaves out those with no known limit."""
        self.group, self.claims, self.total = group, claims, total_of(claims)
        flavors = dict.fromkeys(flavor for claim in claims for flavor in claim.flavors)
        self.room = {flavor: room(flavor, self.total) for flavor in flavors}
        # These could hold the whole job, as they do for most jobs.
        self._ample = {flavor for flavor in flavors if not self.short_of(flavor, self.total)}
        self._tries = 0
        self.claim_of = {id(claim.charge): claim for claim in claims}

    def short_of(self, flavor: str, needs: Amounts) -> list[str]:
        return [name for name, size in needs.items() if size > self.room[flavor].get(name, size)]

    def flavors_for(self, claim: Claim) -> list[str]:
        """Those that could hold it by itself."""
        return [name for name in claim.flavors if name in self._ample or not self.short_of(name, claim.needs)]

    def is_too_large(self) -> bool:
        """Claims with no flavor at all are left out, since theirs is another fault."""
        if all(not self._ample.isdisjoint(claim.flavors) for claim in self.claims):
            return False
        choices = [(claim.needs, self.flavors_for(claim)) for claim in self.claims if claim.flavors]
        if not all(flavors for _, flavors in choices):
            return True
        if not 1 < len(choices) <= _MOST_POD_SETS:
            return False
        self._tries = 0
        return not self._fits(sorted(choices, key=lambda choice: len(choice[1])), {})

    def _fits(self, choices: list[tuple[Amounts, list[str]]], used: dict[str, Amounts]) -> bool:
        if not choices:
            return True
        needs, flavors = choices[0]
        for flavor in flavors:
            self._tries += 1
            if self._tries > _MOST_TRIES:
                return True
            together = dict(used.get(flavor, {}))
            amounts.add_to(together, needs)
            if not self.short_of(flavor, together) and self._fits(choices[1:], used | {flavor: together}):
                return True
        return False


def total_of(claims: list[Claim]) -> Amounts:
    total: Amounts = {}
    for claim in claims:
        amounts.add_to(total, claim.needs)
    return total
