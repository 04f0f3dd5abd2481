"""The catalog, as the folders below it see it."""

from collections.abc import Mapping, Sequence

from webhook.faults.fault import Sources
from webhook.faults.rules import Repair, Rule
from webhook.fields import Object
from webhook.kinds.kind import Kind
from webhook.kinds.traits import Fraction, QueueTraits, SchedulerTraits


class Known:
    def __init__(
        self,
        kinds: Sequence[Kind],
        sources: Sources,
        rules: Mapping[str, Rule],
        queues: Sequence[QueueTraits],
        schedulers: Sequence[SchedulerTraits],
    ) -> None:
        self.kinds = {(each.group, each.kind): each for each in kinds}
        self.sources = {(each.group, each.kind): each for each in sources}
        self.rules, self.queues = rules, queues
        self.repairs = frozenset(each.id for each in rules.values() if isinstance(each, Repair))
        self.schedulers = {each.name: each for each in schedulers}
        self.queue_labels = frozenset(each.label for each in queues)
        self.queue_gates = frozenset(each.gate for each in queues if each.gate)
        self.own_gpu_prefixes = tuple([prefix for each in schedulers for prefix in each.own_gpu_prefixes])
        self._fractions = [each.fraction_in for each in schedulers if each.fraction_in]

    @property
    def unread_policy(self) -> str:
        """Why a `schedulingPolicy` may have no effect."""
        *others, last = [each.title for each in self.schedulers.values() if each.reads_policy]
        return f"only {', '.join(others)} and {last} read it, and its pods name none of them"

    def fraction_in(self, template: Object) -> Fraction | None:
        """Whichever scheduler the pod names, since another webhook may yet give it one."""
        for read in self._fractions:
            if found := read(template):
                return found
        return None
