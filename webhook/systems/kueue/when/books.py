"""Who holds the quota of a ClusterQueue and its cohorts, and who waits, as they could be at some time."""

from collections import Counter, defaultdict
from copy import copy

from webhook.systems.kueue.cohorts import Lending, Member, Stock
from webhook.systems.kueue.sources import CLUSTER_QUEUES, COHORTS
from webhook.systems.kueue.when.rooms import usage_now
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.ledger import Ledger
from webhook.systems.kueue.why.quota import Usage
from webhook.why.case import Case


class Books:
    def __init__(self, case: Case, line: str) -> None:
        self.ledger, self.view = ledger, view = case.shared(Ledger), case.subject.context.view
        root = ledger.root_of(line)
        self.queues = {
            name: queue
            for name, queue in view[CLUSTER_QUEUES].by_name.items()
            if name == line or (root and ledger.root_of(name) == root)
        }
        self.usage: Usage = usage_now(ledger)
        self.holders: dict[Entry, Counter[Stock]] = {each: each.usage for each in ledger.rivals_in(line)}
        moving = [name for name, queue in self.queues.items() if not (queue.stop or queue.inactive)]
        self.waiting = sorted((each for name in moving for each in ledger.lines[name]), key=lambda e: e.turn)
        # Why what Kueue does next cannot be told.
        self.doubt = ""
        # How many figures were worked out. A long simulation stops by it.
        self.steps = 0
        self._left = {name: queue.member.less(self.usage[name]) for name, queue in self.queues.items()}
        self._lending: Lending | None = None

    def copy(self) -> "Books":
        other = copy(self)
        other.usage = defaultdict(Counter, {name: self.usage[name].copy() for name in self.queues})
        other.holders, other.waiting, other._left = dict(self.holders), list(self.waiting), dict(self._left)
        return other

    def free(self, line: str, stock: Stock) -> int:
        """With what it could borrow."""
        self.steps += 1
        if self._lending is None:
            self.steps += len(self._left)
            self._lending = Lending(self._left.values())
        return max(self._lending.most(self._left[line], stock, self.view[COHORTS]), 0)

    def borrows(self, line: str, more: Counter[Stock]) -> bool:
        """Whether it would be above its own quota in any of these."""
        left: Member = self._left[line]
        return any(size > left.share(stock).nominal for stock, size in more.items())

    def add(self, entry: Entry, taken: Counter[Stock]) -> None:
        self.holders[entry] = taken
        self.usage[entry.line].update(taken)
        self._note_change(entry.line)

    def remove(self, entry: Entry) -> Counter[Stock]:
        taken = self.holders.pop(entry)
        self.usage[entry.line].subtract(taken)
        self._note_change(entry.line)
        return taken

    def _note_change(self, line: str) -> None:
        self._left[line], self._lending = self.queues[line].member.less(self.usage[line]), None
