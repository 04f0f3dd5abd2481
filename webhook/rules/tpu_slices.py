"""The TPU slice that a pod template asks for."""

import math
import re
from typing import NamedTuple

from webhook.fields import Object, annotations_of, as_map, as_text, maps_in
from webhook.resources import pod
from webhook.resources.quantity import ONE

TPU, TOPOLOGY = "google.com/tpu", "cloud.google.com/gke-tpu-topology"

_TOPOLOGY = re.compile(r"[1-9]\d{0,3}(?:x[1-9]\d{0,3}){1,2}", re.ASCII)
# With these, the author has told the runtime of other bounds than the slice's.
_BOUNDS = re.compile(
    r"TPU_(HOST|PROCESS|CHIPS_PER_HOST|CHIPS_PER_PROCESS)_BOUNDS|TPU_VISIBLE_(CHIPS|DEVICES)"
)


class Generation(NamedTuple):
    # The topologies that one host can be, and the small ones that hosts of four chips can.
    on_one_host: tuple[str, ...]
    on_several: tuple[str, ...]
    # Those can also be any three multiples of 4, up to this many chips.
    most_chips: int = 0

    def chips_per_host(self, topology: str) -> list[int]:
        """Nothing if it has no such topology."""
        sides = [int(side) for side in topology.split("x")]
        chips = math.prod(sides)
        is_cubes = len(sides) == 3 and not any(side % 4 for side in sides) and chips <= self.most_chips
        on_several = [4] if is_cubes or topology in self.on_several else []
        return on_several + ([chips] if topology in self.on_one_host else [])

    def __str__(self) -> str:
        cubes = f", and three multiples of 4 up to {self.most_chips} chips" if self.most_chips else ""
        return ", ".join(dict.fromkeys(self.on_one_host + self.on_several)) + cubes


_FLAT = Generation(("1x1", "2x2", "2x4"), ("2x4", "4x4", "4x8", "8x8", "8x16", "16x16"))
_SMALL_CUBES = ("2x2x2", "2x2x4", "2x4x4")
# By the label gke-tpu-accelerator.
GENERATIONS = {
    "tpu-v4-podslice": Generation(("2x2x1",), _SMALL_CUBES, 4096),
    "tpu-v5p-slice": Generation(("2x2x1",), _SMALL_CUBES, 8960),
    "tpu7x": Generation(("1x1x1", "2x2x1"), _SMALL_CUBES, 9216),
    "tpu-v5-lite-podslice": _FLAT,
    "tpu-v6e-slice": _FLAT,
}


class Slice(NamedTuple):
    topology: str
    hosts: int

    def fits_replicas(self, replicas: int) -> bool:
        """Whether the author may be counting hosts as replicas."""
        return self.hosts > 1 and replicas > 0 and replicas % self.hosts == 0

    def __str__(self) -> str:
        return f"a {self.topology} TPU slice has {self.hosts} host{'s' if self.hosts > 1 else ''}"


def slice_of(template: Object) -> Slice | None:
    spec = as_map(template.get("spec"))
    annotated = annotations_of(template).get("cloud.google.com/gke-tpu-slice-topology")
    topology = as_text(annotated or as_map(spec.get("nodeSelector")).get(TOPOLOGY))
    if not _TOPOLOGY.fullmatch(topology):
        return None
    per_pod = pod.container_total(spec, {}).get(TPU, 0) // ONE
    chips = math.prod(map(int, topology.split("x")))
    return Slice(topology, max(chips // per_pod, 1)) if per_pod else None


def uses_hosts_singly(spec: Object) -> bool:
    told = [each.get(key) for each in maps_in(spec.get("containers")) for key in ("env", "command", "args")]
    return _BOUNDS.search(str(told)) is not None
