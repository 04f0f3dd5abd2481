"""Pods that are alike: a template and a count."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from webhook.editor import Editor
from webhook.fields import Object, Path, as_list, as_map, as_text, get, maps_in
from webhook.kinds.demands import Demands
from webhook.pacing import count_work
from webhook.resources.pod import Injected
from webhook.resources.soundness import is_sound

# The pods that a role is counted as when nothing bounds them.
UNBOUNDED: Final = 1_000_000


@dataclass(slots=True)
class Container:
    name: str
    # Where its `resources` map is, or would be.
    path: Path
    # As it was read. None where the author wrote only the map, like `resourcesPerNode`.
    fields: Object | None
    resources: Any
    is_init: bool = False


class Hosts(NamedTuple):
    """The field that says how many pods make up one replica."""

    path: Path
    replicas: int


@dataclass(slots=True)
class Membership:
    """How its pods count in the gang."""

    # How many of them must start together, if the workload states no minimum. None means all.
    minimum: int | None = None
    # Why these pods are made only after the others are ready. Empty if they are not.
    late: str = ""
    stage: int = 0
    hosts: Hosts | None = None
    # How many of a late pod set's pods are made at once all the same.
    leaders: int = 0
    # The pods that a late pod set waits for may have finished by the time that it starts.
    may_follow: bool = False
    # How many it can work with, if the rest find no room. None means all that the gang counts.
    fewest: int | None = None
    # The workload can succeed without them.
    is_optional: bool = False
    # An autoscaler may add such pods, even where there are none to begin with.
    can_grow: bool = False
    # How many a queue charges for at least, if that is not `count`.
    charged: int | None = None
    # How many are in one of its Jobs or subgroups, if it has those.
    in_one_part: int | None = None
    # How many it may come to have at once, if that is more than `count`.
    most: int = 0
    # Its Job's place in a JobSet, and a bit for that of each Job that has ended when it starts.
    position: int = 0
    after: int = 0
    # The `activeDeadlineSeconds` of its Job.
    deadline: int = 0


@dataclass(slots=True)
class OperatorsPart:
    """What its operator adds to the template, or asks of it."""

    # The container that the operator treats as the main one.
    main: str = ""
    # The operator adds `main` if the template does not list it, so no other container stands in for it.
    adds_main: bool = False
    # The operator takes whichever container is first, so `main` holds only if the list is whole.
    main_is_first: bool = False
    injected: tuple[Injected, ...] = ()
    # Labels that the operator gives to every pod, and to the first one only.
    labels: dict[str, str] = field(default_factory=dict)
    first_labels: dict[str, str] = field(default_factory=dict)
    # The template that another release of the operator makes of the same manifest, if it differs.
    other_template: Object | None = None
    # Volumes that its controller gives to each pod, in the place of any of the same name.
    added_volumes: tuple[str, ...] = ()
    # Claims that it mounts in each pod: the name, the spec if the operator makes it, and where that is.
    claims: tuple[tuple[str, Object, Path], ...] = ()
    # The claims that are made once for their whole group: the name of each, and its template's.
    group_claims: frozenset[tuple[str, str]] = frozenset()
    # Its operator makes the ServiceAccount that the template names.
    makes_its_account: bool = False
    # They look up other pods by Service name: always if this is empty, else if they use one of these words.
    lookups: tuple[str, ...] | None = None
    # None if its operator may complete the template in ways that we do not know.
    demands: Demands | None = None
    # What its operator tells a launcher: variables, the slots in its hostfile, and where it says the GPUs.
    environment: Mapping[str, str] = field(default_factory=dict)
    slots: int | None = None
    # Something out of view completes its template, so what the template lacks proves nothing.
    is_open: bool = False
    # The same, but only for the fields of these containers.
    open_containers: frozenset[str] = frozenset()
    # The resources of the main container that the operator puts its own figures in the place of.
    overwritten: tuple[str, ...] = ()
    # Containers whose resources a patch may change, so that a request and a limit need not agree as written.
    patched: tuple[str, ...] = ()


@dataclass(slots=True)
class Places:
    """Fields outside the template in which the author may have written of its resources."""

    # Where a `resources` that was meant for these pods may stand by mistake, besides on the template.
    wrong_places: tuple[Path, ...] = ()
    # A `resources` beside the template that is a real field, unless it holds limits or requests.
    logical_resources: Path | None = None
    # A field that its operator does not take beside `logical_resources`, if the author wrote both.
    rival_resources: Path | None = None
    told_gpus: Path | None = None
    # A field that holds the name of a device, apart from any `resources`.
    named_device: Path | None = None


@dataclass(slots=True)
class PodSet:
    name: str
    # Where the template is. If the author wrote none, the field that gives rise to these pods.
    path: Path
    template: Object
    count: int
    # False if the template is not the author's to change here, or is another pod set's too.
    editable: bool = True
    # For a template that `read` has put together: where the author wrote each part of it. Only those
    # parts are repaired. For example, {("spec", "containers", 0): ("spec", "predictor", "model")}.
    origins: Mapping[Path, Path] | None = None
    # Where the object that it belongs to is, if that is one of the workload's `components`.
    component: Path | None = None
    membership: Membership = field(default_factory=Membership)
    operator: OperatorsPart = field(default_factory=OperatorsPart)
    places: Places = field(default_factory=Places)
    spec: Object = field(init=False)
    # Those whose resources are the author's to change.
    containers: list[Container] = field(init=False)
    # As they were read, its resources are valid and in no need of a repair. Rules may use this to skip it.
    looks_plain: bool = field(init=False)
    # The same, whatever the pod's own `resources` hold.
    has_sound_containers: bool = field(init=False)

    def __post_init__(self) -> None:
        self._read(self.template, set())

    def take_template(self, template: Object) -> None:
        """An edited copy, which shares what is unchanged."""
        earlier = self.containers if self.has_sound_containers else []
        self._read(template, {id(each.resources) for each in earlier})

    def _read(self, template: Object, sound: set[int]) -> None:
        """`sound` has the ids of `resources` that need no second look."""
        self.template = template
        self.spec = as_map(template.get("spec"))
        self.containers = []
        self.has_sound_containers = True
        self._read_containers("containers", sound)
        if "initContainers" in self.spec:
            self._read_containers("initContainers", sound)
        self.looks_plain = self.has_sound_containers and self.spec.get("resources") is None

    def _read_containers(self, key: str, sound: set[int]) -> None:
        for index, fields in enumerate(as_list(self.spec.get(key))):
            count_work(2)
            if type(fields) is dict and (path := self.path_of("spec", key, index, "resources")):
                name, resources = as_text(fields.get("name")) or f"{key}[{index}]", fields.get("resources")
                written = fields if self.origins is None or self.path_of("spec", key, index) else None
                self.containers.append(Container(name, path, written, resources, key != "containers"))
                if self.has_sound_containers and id(resources) not in sound:
                    self.has_sound_containers = is_sound(resources)

    def path_of(self, *within: str | int) -> Path | None:
        """Where the author has, or would write, this field of the template. None if nowhere."""
        if not self.editable:
            return None
        return self.path + within if self.origins is None else self._origin_of(within)

    def _origin_of(self, within: Path) -> Path | None:
        for depth in range(len(within), 0, -1):
            if self.origins and within[:depth] in self.origins:
                return self.origins[within[:depth]] + within[depth:]
        return None

    def nearest_path(self, *within: str | int) -> Path:
        """For a finding, which needs some path even where the author cannot write the field."""
        return self.path_of(*within) or self._origin_of(within) or self.path

    def template_in(self, root: Object) -> Object:
        """The template as it is in an edited copy of the object."""
        if not self.editable:
            return self.template
        if self.origins is None:
            return as_map(get(root, self.path))
        editor = Editor(self.template)
        for within in sorted(self.origins, key=len):
            # A list that was put together is not the one that the author's spec has.
            if len(within) == 3 and within[2] == 0:
                editor.set(within[:2], get(self.template, within[:2]))
            editor.set(within, get(root, self.origins[within]))
        return editor.object

    @property
    def needed(self) -> int:
        return self.count if self.membership.minimum is None else min(self.membership.minimum, self.count)

    @property
    def most(self) -> int:
        return max(self.count, min(self.membership.most, UNBOUNDED))

    @property
    def prompt(self) -> int:
        """How many of its pods are made without waiting for others."""
        return min(self.membership.leaders, self.count) if self.membership.late else self.count

    @property
    def container_names(self) -> list[str]:
        return [as_text(container.get("name")) for container in maps_in(self.spec.get("containers"))]


def of_bare_spec(name: str, path: Path, spec: Object, count: int) -> PodSet:
    """For a kind that has a pod spec at `path`, with no template around it."""
    return PodSet(name, path, {"spec": spec}, count, origins={("spec",): path})
