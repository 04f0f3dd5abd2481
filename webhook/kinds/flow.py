"""Which of a workload's pods can run at the same time, for a kind whose parts take turns."""

from dataclasses import dataclass, field
from typing import NamedTuple

from webhook.kinds.pod_set import PodSet


class Step(NamedTuple):
    runs: "Flow | PodSet"
    # How many copies of it may run side by side.
    times: int = 1
    # The steps that have ended when it starts, as one bit for each position in its flow.
    after: int = 0


@dataclass(eq=False, slots=True)
class Flow:
    steps: list[Step] = field(default_factory=list)
    # The most of its steps that run at once, and the most pods. 0 is no limit.
    most_steps: int = 0
    most_pods: int = 0
