"""What an object of any kind is reduced to. Rules and arithmetic see only this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Final, NamedTuple

from webhook import annotations
from webhook.fields import Object, Path, annotations_of, as_map, as_text, get, maps_in
from webhook.kinds.context import Context
from webhook.kinds.flow import Flow
from webhook.kinds.kind import Kind
from webhook.kinds.pod_set import PodSet
from webhook.kinds.traits import QueueTraits
from webhook.pacing import count_work
from webhook.view.source import Source

RETRIED: Final = "a failed pod may be retried after the others have finished"
NO_GANG_ASKED_FOR: Final = (
    f'nothing says that its pods need each other. If they do, annotate it with {annotations.GANG}: "true"'
)

_PLACING: Final = ("nodeName", "nodeSelector", "affinity", "tolerations")
_SUSPENSIONS: Final = (("suspend",), ("runPolicy", "suspend"), ("rayClusterConfig", "suspend"))
_LOOKS_PLAIN: Final = attrgetter("looks_plain")


class Stated(NamedTuple):
    """A number that the author wrote."""

    value: int
    path: Path


class Reference(NamedTuple):
    """The name of another object, and where it is written."""

    source: Source[Any]
    name: str
    path: Path


class Flaw(NamedTuple):
    """A fault in resources or roles that only the kind can see."""

    path: Path
    message: str
    is_certain: bool = True
    # How the job is known to be able to run.
    excuse: str = ""


class Counts(NamedTuple):
    """The counts that the author wrote."""

    stated: list[Stated]
    # Pairs of a minimum and its maximum.
    bounds: list[tuple[Stated, Stated]]
    # Those that are no numbers.
    malformed: list[tuple[Any, Path]]


class Policy(NamedTuple):
    """What the operator hands to a gang scheduler."""

    # Of `schedulingPolicy`, if the kind has one, and of the author's `minResources` in it.
    path: Path | None = None
    min_resources_path: Path | None = None
    # The minimum that it gives when the author gives none.
    default_minimum: Stated | None = None
    # Where the author names the scheduler's queue, for an operator that makes the PodGroup.
    queue_path: Path | None = None
    # The scheduler that this is for, if the kind has a field that chooses one.
    scheduler: str | None = None
    # No scheduler that the pods name would get it. The operator may yet be set up for one.
    may_be_unread: bool = False


class PodDefaults(NamedTuple):
    """For pods whose template names none."""

    priority_class: str = ""
    scheduler_name: str = ""


class Trial(NamedTuple):
    # The container that `muster.dev/resources-per-trial` is for. None if this is no trial template.
    container: str | None = None
    parallel_runs: int = 1


@dataclass(slots=True)
class Lifecycle:
    """What decides whether a gang can be written for a workload, and would hold for all of its life."""

    # The author or the operator has arranged a gang already.
    has_own_gang: bool = False
    # False if it is scaled to nothing, or if its pods are made on another cluster.
    makes_pods_here: bool = True
    # What has it run on another cluster, once this one's queue has admitted it.
    sent_away_by: str = ""
    # Why a pod may be made after others have finished for good. Empty if none can be.
    stragglers: str = ""
    has_finished_pods: bool = False
    suspended: bool = False
    # The operator narrows each pod's choice of nodes in a way that its template does not show.
    exclusive_placement: bool = False
    # How many Jobs its pods belong to.
    jobs: int = 1
    # Its Jobs are made in the order in which they are listed.
    in_order: bool = False


@dataclass(slots=True)
class Workload:
    """The object at `path`, which is not the root if it is embedded in a CronJob or an Experiment."""

    kind: Kind
    root: Object
    path: Path
    # It cannot work with only some of its members.
    strict: bool
    # Its pods' resources cannot change once it is stored.
    immutable: bool
    # It names a gang scheduler, and nothing says whether its pods need each other.
    may_be_gang: bool = False
    # The queue whose label it has.
    queue: QueueTraits | None = None
    pod_sets: list[PodSet] = field(default_factory=list)
    # Pod sets with no pods, for `resources` maps that stand alone.
    standalone: list[PodSet] = field(default_factory=list)
    minimum: Stated | None = None
    # Whether the pod sets' own minimums settle the matter, so that no annotation can.
    has_role_minimums: bool = False
    policy: Policy = Policy()
    pod_defaults: PodDefaults = PodDefaults()
    trial: Trial = Trial()
    lifecycle: Lifecycle = field(default_factory=Lifecycle)
    written: Counts = field(default_factory=lambda: Counts([], [], []))
    # The author's annotations for muster, each with its path.
    annotations: dict[str, tuple[Any, Path]] = field(default_factory=dict)
    # The JobSet that its operator makes of it, with only its labels and annotations.
    job_set: Object = field(default_factory=dict)
    # Inputs that could not be read.
    unread: list[str] = field(default_factory=list)
    # Objects that it is made from, and that are not in view.
    missing: list[Reference] = field(default_factory=list)
    # Devices that will not reach the pods that they seem to be meant for: where, and why.
    unused_devices: list[tuple[Path, str]] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    # Where a declared kind should have a template, and has none.
    unfound: list[Path] = field(default_factory=list)
    # It makes objects of these sources itself, so one that is not in view may yet come.
    supplies: tuple[Source[Any], ...] = ()
    # The workloads that it wraps, by where each is. Their pod sets are among its own.
    components: dict[Path, "Workload"] = field(default_factory=dict)
    # Reads the order in which its pods run, if it is a workflow. It is given a list for what it cannot read.
    flow: Callable[[list[str]], Flow] | None = field(default=None, compare=False)
    # The entries of `unread` that name only what a pod set's template is laid over, by that template's id.
    unread_bases: dict[int, str] = field(default_factory=dict, compare=False)
    _searched: dict[int, tuple[bool, Any]] = field(default_factory=dict, init=False, compare=False)
    _container_names: set[str] | None = field(default=None, init=False, compare=False)

    @property
    def container_names(self) -> set[str]:
        """Of all its pod sets, once it has been read."""
        if self._container_names is None:
            self._container_names = {name for pod_set in self.pod_sets for name in pod_set.container_names}
        return self._container_names

    def owner_of(self, pod_set: PodSet) -> "Workload":
        """The component that has the pod set, else the workload itself."""
        return self if pod_set.component is None else self.components[pod_set.component]

    def take_parts_of(self, other: "Workload") -> None:
        self.pod_sets += other.pod_sets
        self.standalone += other.standalone
        self.written.stated.extend(other.written.stated)
        self.written.bounds.extend(other.written.bounds)
        self.written.malformed.extend(other.written.malformed)
        self.unread += other.unread
        self.unread_bases |= other.unread_bases
        self.missing += other.missing
        self.unused_devices += other.unused_devices
        self.flaws += other.flaws

    @property
    def repairable(self) -> list[PodSet]:
        return [pod_set for pod_set in self.pod_sets if pod_set.editable] + self.standalone

    @property
    def looks_plain(self) -> bool:
        return all(map(_LOOKS_PLAIN, self.pod_sets + self.standalone))

    @property
    def is_admitted_pod(self) -> bool:
        return self.kind.is_pod and self.is_stored

    @property
    def is_stored(self) -> bool:
        return bool(get(self.root, ("metadata", "resourceVersion")))

    @property
    def is_queued(self) -> bool:
        return self.queue is not None

    def is_held(self, context: Context) -> bool:
        """Whether it is suspended, or is a pod behind a queue's gate."""
        spec = get(self.root, (*self.path, "spec"))
        gates = [as_text(gate.get("name")) for gate in maps_in(get(spec, ("schedulingGates",)))]
        return not context.known.queue_gates.isdisjoint(gates) or any(
            get(spec, at) is True for at in _SUSPENSIONS
        )

    def keeps_pod_level(self, context: Context) -> bool:
        """Whether its pods' own `resources` get past both its schema and the cluster."""
        return context.honours_pod_level and not self.kind.prunes_pod_level

    def is_placeholder(self, value: Any) -> bool:
        return self.kind.has_placeholders and isinstance(value, str) and self.kind.placeholder in value

    def has_unknown_placement(self, pod_set: PodSet) -> bool:
        """Whether a placeholder, or something out of view, has a say in where its pods may go."""
        if pod_set.operator.is_open or not self.kind.has_placeholders:
            return pod_set.operator.is_open
        parts = [annotations_of(pod_set.template), *map(pod_set.spec.get, _PLACING)]
        return any(self._holds_a_placeholder(part) for part in parts if part)

    def _holds_a_placeholder(self, part: Any) -> bool:
        """Thousands of templates may inherit one long list."""
        if id(part) not in self._searched:
            text = str(part)
            count_work(1 + len(text) // 50)
            # With the part, so that its id stays its own.
            self._searched[id(part)] = self.is_placeholder(text), part
        return self._searched[id(part)][0]

    @property
    def skipped(self) -> list[str]:
        rules = (rule.strip() for rule in as_text(self.annotation(annotations.SKIP)).split(","))
        return [rule for rule in rules if rule]

    def is_skipped_by_a_component(self, rule: str, path: Path) -> bool:
        """For a fault at `path`. One that is in no component is the whole wrapper's, and any may skip it."""
        around = [each for at, each in self.components.items() if path[: len(at)] == at]
        return any(rule in each.skipped for each in around or self.components.values())

    def annotation(self, key: str) -> Any:
        return self.annotations[key][0] if key in self.annotations else None

    def at(self, path: Path) -> Object:
        return as_map(get(self.root, path))
