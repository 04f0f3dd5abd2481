"""How a queue or a scheduler declares the labels and annotations that it reads, and where."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from webhook.fields import Path, as_text
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload

LABEL, ANNOTATION = ("labels",), ("annotations",)


class Level(Enum):
    """Whose metadata a mark is in."""

    # The CronJob or Experiment that holds the workload.
    OUTER = auto()
    OWN = auto()
    # A JobSet's Jobs, and a wrapper's components.
    PART = auto()
    PODS = auto()
    # Outside any metadata, as in a `nodeSelector`.
    STRAY = auto()


class Home(NamedTuple):
    """Where a mark takes effect. The first level and section are those to advise."""

    levels: tuple[Level, ...]
    sections: tuple[str, ...]
    key: str
    # A field of the spec to advise instead, whose value is "default" where it is left out.
    field: Path = ()
    # The release from which it is no longer read as an annotation too.
    only_label_from: str = ""
    # The scheduler that the pods have yet to name.
    lacks_scheduler: str = ""


class Mark(NamedTuple):
    # A pattern for its key, and for what people write in its place. Case does not count.
    spellings: str
    # What comes of its not being read.
    loss: str
    # None if it is not known to be needed, or to be read in only some places.
    home: Callable[[Workload, Context], Home | None]


def on_pods(workload: Workload) -> tuple[Level, ...]:
    """The levels from which a mark may reach the pods."""
    return (Level.PODS,) if workload.kind.keeps_metadata else (Level.PODS, Level.OWN, Level.PART)


def names_scheduler(name: str, workload: Workload, context: Context) -> bool:
    default = workload.pod_defaults.scheduler_name
    named = {as_text(each.spec.get("schedulerName")) or default for each in workload.pod_sets}
    return name in map(context.settings.schedulers.get, named)


def of_pods(scheduler: str, key: str, sections: tuple[str, ...], loss: str) -> Mark:
    """One that a scheduler reads from the pods that name it."""

    def home(workload: Workload, context: Context) -> Home | None:
        return (
            Home(on_pods(workload), sections, key) if names_scheduler(scheduler, workload, context) else None
        )

    return Mark(key.replace(".", r"\."), loss, home)
