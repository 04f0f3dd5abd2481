"""The pods on some nodes that will not leave by themselves, or may not."""

from collections import Counter
from typing import NamedTuple

from webhook.resources import names
from webhook.why.case import Case, once
from webhook.why.holders import Holder, Tenure, holders_in
from webhook.why.pods import Pod
from webhook.why.room import Room

# Reading a workload takes a few requests. Of those whose pods look well, only the largest are read.
MOST_READ = 24


class Kept(NamedTuple):
    pod: Pod
    holder: Holder


@once
def kept_on(case: Case, room: Room) -> list[Kept]:
    holders, placed = holders_in(case), case.pods_on(room.sizes) or []
    plain = [(pod, holders.by_the_pod_alone(pod)) for pod in placed]
    rest = [pod for pod, holder in plain if holder is None]
    chief = min(room.needs, key=lambda name: (not names.is_device(name), name))
    sizes: Counter[tuple[str, str, str]] = Counter()
    for pod in rest:
        sizes[pod.title] += pod.takes(chief)
    to_read = {title for title, _ in sizes.most_common(MOST_READ)}
    to_read |= {pod.title for pod in rest if pod.object or pod.is_endless}
    to_read |= {pod.title for pod in case.pods_on([""]) or []}
    found = [(pod, holder) for pod, holder in plain if holder]
    found += [(pod, holders.of_pod(pod)) for pod in rest if pod.title in to_read]
    return [Kept(pod, holder) for pod, holder in found if holder.tenure is not Tenure.ENDS]
