"""All the Workloads in sight, arranged once for every job that is asked about."""

from bisect import bisect_left
from collections import defaultdict

from webhook.fields import Object, get, name_of
from webhook.systems.kueue.sources import CLUSTER_QUEUES, COHORTS
from webhook.systems.kueue.why.entry import Entry, entries_of
from webhook.why.case import Case
from webhook.why.evidence import Listing

_VERSIONS = ("kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1")
WORKLOADS = Listing(_VERSIONS, "workloads")
QUEUES = Listing(_VERSIONS, "clusterqueues")


class Ledger:
    def __init__(self, case: Case) -> None:
        self._view = view = case.subject.context.view
        entries = entries_of(case.all_in_sight(WORKLOADS), view)
        self.is_whole = case.evidence.objects(WORKLOADS, "") is not None
        self.by_uid = {entry.uid: entry for entry in entries}
        # Those that hold quota, by their queue and by the tree of cohorts in which that is.
        self.holders: dict[str, list[Entry]] = defaultdict(list)
        self._in_tree: dict[str, list[Entry]] = defaultdict(list)
        self.lines: dict[str, list[Entry]] = defaultdict(list)
        for entry in sorted(entries, key=lambda each: each.turn):
            if entry.reserved_in:
                self.holders[entry.line].append(entry)
                self._in_tree[self.root_of(entry.line)].append(entry)
            elif entry.is_in_line:
                self.lines[entry.line].append(entry)
        # The view, which the webhook keeps too, has neither their policies nor their usage.
        is_readable = bool(view[CLUSTER_QUEUES].by_name)
        queues = case.evidence.objects(QUEUES, "") if is_readable else None
        self.queues: dict[str, Object] = {name_of(each): each for each in queues or []}

    def rivals_in(self, line: str) -> list[Entry]:
        """Those that hold quota which that queue could use."""
        root = self.root_of(line)
        return self._in_tree[root] if root else self.holders[line]

    def is_strict(self, line: str) -> bool | None:
        """None if its ClusterQueue is not in view."""
        queue = self.queues.get(line)
        return get(queue, ("spec", "queueingStrategy")) == "StrictFIFO" if queue else None

    def root_of(self, line: str) -> str:
        """Empty for a queue that is in no cohort."""
        queue = self._view[CLUSTER_QUEUES].by_name.get(line)
        return self._view[COHORTS].root_of(queue.member.parent) if queue else ""


def place_in(line: list[Entry], entry: Entry) -> int:
    """How many of them are ahead of it."""
    return bisect_left(line, entry.turn, key=lambda each: each.turn)
