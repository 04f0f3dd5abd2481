"""One stored workload, with its pods and events."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec, TypeVar

from webhook import records
from webhook.capacity.subject import Subject
from webhook.faults.causes import Finder
from webhook.fields import Object, as_int, as_map, as_text, get, name_of, namespace_of
from webhook.gang import sizing
from webhook.kinds.context import Context
from webhook.kinds.reading import read_workload
from webhook.rules.implied_gang import may_be_implied_gang
from webhook.rules.systems import with_pods
from webhook.why.evidence import EVENTS, REPORTER, Evidence, Listing
from webhook.why.gang_signs import pods_waited_for
from webhook.why.pods import Pod
from webhook.why.stamps import seconds_at, time_of
from webhook.why.witness import Witness
from webhook.why.wording import Title

Answer = TypeVar("Answer")
_Args = ParamSpec("_Args")

# Seconds. A controller that has not answered within this long is taken to be absent.
PATIENCE = 60


@dataclass(eq=False)
class Case:
    object: Object
    subject: Subject
    evidence: Evidence
    witnesses: Sequence[Witness]
    finders: Sequence[Finder]
    # False for one that is looked at only because it is in another's way. Its logs are not read.
    is_asked_about: bool = True

    def __post_init__(self) -> None:
        workload = self.subject.workload
        if may_be_implied_gang(self.subject):
            is_witnessed = workload.may_be_gang and any(each.shows_a_gang(self) for each in self.witnesses)
            if is_witnessed or self.together >= max(self.needed, 2):
                workload.strict, workload.may_be_gang = True, False

    def beside(self, obj: Object) -> "Case | None":
        """Another workload of the same cluster."""
        subject = subject_of(obj, self.subject.context)
        return subject and Case(obj, subject, self.evidence, self.witnesses, self.finders, False)

    def shared(self, build: "Callable[[Case], Answer]") -> Answer:
        """What `build` gave for the first case of this evidence that asked."""
        if build not in self.evidence.memory:
            self.evidence.memory[build] = build(self)
        found: Answer = self.evidence.memory[build]
        return found

    @property
    def namespace(self) -> str:
        return self.subject.context.namespace

    @property
    def uid(self) -> str:
        return as_text(get(self.object, ("metadata", "uid")))

    @property
    def title(self) -> Title:
        return self.object["kind"], self.namespace, name_of(self.object)

    @cached_property
    def all_pods(self) -> list[Pod]:
        return self.evidence.pods_of(self.namespace, self.uid) or []

    @cached_property
    def pods(self) -> list[Pod]:
        """Those that have not ended, and are not being deleted."""
        return [pod for pod in self.all_pods if not (pod.has_ended or pod.is_leaving)]

    @cached_property
    def unplaced(self) -> list[Pod]:
        return [pod for pod in self.pods if not pod.node]

    @cached_property
    def events(self) -> list[Object]:
        """The newest first."""
        return _newest_first(self.evidence.events_of(self.namespace, self.uid) or [])

    def all_in_sight(self, listing: Listing) -> list[Object]:
        """Those of every namespace, or of its own for someone who may see no other."""
        found = self.evidence.objects(listing, "")
        return (self.evidence.objects(listing, self.namespace) or []) if found is None else found

    def neighbours(self) -> list[Pod]:
        """All pods of its namespace that have not ended, its own too."""
        supposed = [pod for pod in self.supposed if pod.namespace == self.namespace]
        return [pod for pod in self.evidence.pods(self.namespace) or [] if not pod.has_ended] + supposed

    @property
    def supposed(self) -> list[Pod]:
        """For `muster when`: the pods that the workloads before this one would have."""
        found: list[Pod] = self.evidence.memory.setdefault("supposed pods", [])
        return found

    def pods_on(self, nodes: Collection[str]) -> list[Pod] | None:
        """With the one name "", those of every namespace that have no node."""
        found = self.evidence.pods_on(list(nodes))
        return None if found is None else found + [pod for pod in self.supposed if pod.node in nodes]

    def with_pods(self, pods: list[Pod]) -> "Case":
        """As it would be once it had made them."""
        case = replace(self)
        case.all_pods = pods
        return case

    def events_about(self, pods: list[Pod]) -> list[Object]:
        """The newest first."""
        return _newest_first(
            [e for pod in pods for e in self.evidence.events_of(self.namespace, pod.uid) or []]
        )

    def events_named(self, kind: str, name: str) -> list[Object]:
        """The newest first, also of an object that is gone."""
        return _newest_first(_events_by_name(self, self.namespace).get((kind, name), []))

    @cached_property
    def needed(self) -> int:
        """How many pods must yet run at once for it to have started."""
        workload, gang = self.subject.workload, self.subject.gang
        wanted = gang.min_member if gang else sum(pod_set.count for pod_set in workload.pod_sets)
        if workload.kind.may_never_run:
            wanted = 1
        wanted = as_int(get(self.object, ("status", "desiredNumberScheduled"))) or wanted
        succeeded = sum(pod.phase == "Succeeded" for pod in self.all_pods)
        # A Job goes on counting the pods that have been cleared away.
        succeeded = max(succeeded, as_int(get(self.object, ("status", "succeeded"))) or 0)
        completions = as_int(get(self.object, ("spec", "completions")))
        left = wanted - succeeded if completions is None else min(wanted, completions - succeeded)
        return max(left, 1) if wanted else 0

    @property
    def late(self) -> int:
        """The sorts of pod that it cannot do without, and that are made only once the gang runs."""
        gang = self.subject.gang
        return sum(role.is_essential and not role.members for role in gang.roles) if gang else 0

    @property
    def needs_all_at_once(self) -> bool:
        """Otherwise its pods can take turns."""
        return self.subject.workload.strict or self.subject.workload.kind.is_service

    @property
    def together(self) -> int:
        """How many of its pods must run at once for any to get on. Several small gangs can take turns."""
        if self.needs_all_at_once:
            return self.needed
        return min(pods_waited_for(self.subject), self.needed) if may_be_implied_gang(self.subject) else 1

    def seconds_since(self, time: str) -> float:
        """0 for a time that is not known."""
        return self.evidence.now.timestamp() - seconds_at(time) if time else 0

    def is_overdue(self, since: str) -> bool:
        return bool(since) and self.seconds_since(since) > PATIENCE


def once(find: Callable[Concatenate[Case, _Args], Answer]) -> Callable[Concatenate[Case, _Args], Answer]:
    """For an answer that goes by the other arguments, and is the same whichever job's case asks."""

    @wraps(find)
    def remembering(case: Case, /, *args: _Args.args, **kwargs: _Args.kwargs) -> Answer:
        memory, key = case.evidence.memory, (find, args, len(case.supposed))
        if key not in memory:
            memory[key] = find(case, *args, **kwargs)
        found: Answer = memory[key]
        return found

    return remembering


def subject_of(obj: Object, cluster: Context) -> Subject | None:
    """None for a kind that muster does not know."""
    # Checks pass over what the API server or a queue has admitted, so it is read as if it were new.
    metadata = {key: value for key, value in obj["metadata"].items() if key != "resourceVersion"}
    context = cluster._replace(namespace=namespace_of(obj), wired=records.read_wired(obj))
    workload = read_workload(obj | {"metadata": metadata}, context)
    if workload is None:
        return None
    gang = sizing.size(workload, context, stored=True) if workload.kind.sized else None
    return with_pods(Subject(workload, gang, context, {}))


@once
def _events_by_name(case: Case, namespace: str) -> dict[tuple[object, object], list[Object]]:
    found = defaultdict(list)
    for event in case.evidence.objects(EVENTS, namespace) or []:
        about = as_map(event.get("involvedObject"))
        found[about.get("kind"), about.get("name")].append(event)
    return found


def _newest_first(events: list[Object]) -> list[Object]:
    """Within one second, a fault follows the step that met it. What `muster watch` wrote is no evidence."""
    others = [event for event in events if event.get("reportingComponent") != REPORTER]
    return sorted(others, key=lambda event: (time_of(event), as_text(event.get("type"))), reverse=True)
