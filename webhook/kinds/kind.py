"""How a kind is declared: all that is the same for each of its objects."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from webhook.fields import Path
from webhook.kinds.derived_name import DerivedName
from webhook.resources import amounts
from webhook.resources.pod import Injected
from webhook.view.source import Source

# It is given a Workload, and a kind's `read` a Reader. Both hold a Kind, so neither can be named here.
Naming = Callable[[Any], Iterable[DerivedName]]
DEADLINE = "activeDeadlineSeconds"


class Family(Enum):
    """How a gang scheduler learns of the workload's gang."""

    JOB = auto()
    JOBSET = auto()
    KUBEFLOW = auto()
    RAY = auto()
    # Only their own controllers, or a scheduler that knows them, can make a gang of these two.
    LEADER_WORKER_SET = auto()
    TRAIN_JOB = auto()


class Docs(NamedTuple):
    """A kind's row in docs/kinds.md."""

    pods: str = ""
    minimum: str = ""
    main_container: str = ""


class Injection(NamedTuple):
    """A container that an operator adds in its stock configuration. Sizes are cpu, memory and storage."""

    name: str
    # For docs/settings.md.
    added_to: str
    requests: tuple[str, ...]
    limits: tuple[str, ...]
    init: bool = False

    @property
    def container(self) -> Injected:
        requests, limits = (
            amounts.read(dict(zip(("cpu", "memory", "ephemeral-storage"), sizes, strict=False)))
            for sizes in (self.requests, self.limits)
        )
        return Injected(self.name, requests, limits, self.init)


class Kind(NamedTuple):
    group: str
    versions: tuple[str, ...]
    kind: str
    resource: str
    # Fills in the reader's workload from one object.
    read: Callable[[Any], None]
    docs: Docs = Docs()
    # It has a gang to size.
    sized: bool = True
    # None if no scheduler can be told of it.
    family: Family | None = None
    # These two are where a workload starts from. Its object may say otherwise.
    strict: bool = False
    immutable: bool = False
    is_pod: bool = False
    # It is no batch work: only its pods that ask for a device are checked beyond their values, with warnings.
    is_service: bool = False
    namespaced: bool = True
    # Other objects complete its templates, and may do so in any namespace.
    is_laid_over: bool = False
    # It only describes the jobs that it creates, and each of those is wired in its turn.
    is_template: bool = False
    # It is defined by a CRD.
    custom: bool = True
    # Its schema takes a fractional number as a quantity, which most CRDs' do not.
    takes_fractions: bool = False
    # Its schema has no pod-level `resources`, whatever the cluster's version.
    prunes_pod_level: bool = False
    # Its operator fills in placeholders.
    has_placeholders: bool = False
    injects: tuple[Injection, ...] = ()
    # What `read` looks up in the view.
    reads: tuple[Source[Any], ...] = ()
    # What is made from its name. This is apart from `read`, since most names are too short to need it.
    derived_names: Naming | None = None
    # The `Flaw`s in its roles and counts, given a Workload. Only a check asks for them.
    role_flaws: Callable[[Any], Iterable[Any]] | None = None
    # Its operator is known to give its pods none of its own labels and annotations.
    keeps_metadata: bool = False
    # What a placeholder starts with, if it has any.
    placeholder: str = "${"
    # None of its pods need ever be made, so it gets only warnings.
    may_never_run: bool = False
    # An update that leaves its size alone leaves its figures too. Its operator may copy them to its pods.
    keeps_figures: bool = False
    restarts_when_edited: bool = False
    # Its operator's webhook stores the containers in another form than the file's.
    is_rewritten: bool = False
    # What `read` finds does not depend on the `resources` in its templates, and it changes no template.
    ignores_resources: bool = False
    # Where it states its time limit in seconds, and a priority class that is not in its templates.
    time_limit: Path = ()
    priority_class: Path = ()
