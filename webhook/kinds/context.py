"""What a workload is read against: the catalog, the settings, the cluster and its namespace."""

from typing import Any, NamedTuple

from webhook.config import Settings
from webhook.fields import Object, as_text
from webhook.kinds.known import Known
from webhook.kinds.traits import SchedulerTraits
from webhook.records import Wired
from webhook.view import View
from webhook.view.source import Knowledge, Source


class Context(NamedTuple):
    known: Known
    settings: Settings
    view: View
    namespace: str
    # Fields of the scheduling policy that muster wrote, which are not the author's word.
    own_policy: frozenset[str] = frozenset()
    # What the stored object's gang scheduler was told. It holds, even if the spec alone would get less.
    wired: Wired | None = None
    # The answer goes to someone who may not be allowed to read all that is in view.
    is_for_a_submitter: bool = False

    def expecting(self, sources: tuple[Source[Any], ...]) -> "Context":
        """With a view in which an object of these sources may yet come."""
        context = self
        for source in sources:
            if context.view.knowledge_of(source) is Knowledge.COMPLETE:
                context = context._replace(view=context.view.with_knowledge(source, Knowledge.PARTIAL))
        return context

    def scheduler_of(self, pod_spec: Object) -> SchedulerTraits | None:
        """None unless it names a gang scheduler that we know."""
        name = self.settings.schedulers.get(as_text(pod_spec.get("schedulerName")))
        return self.known.schedulers[name] if name else None

    @property
    def honours_pod_level(self) -> bool:
        chosen = self.settings.pod_level_resources
        return self.view.version >= (1, 34) if chosen is None else chosen
