"""With a Topology, Kueue admits a pod set only if it can place it on the nodes that there are."""

from collections.abc import Iterator
from itertools import islice

from webhook.capacity.node_needs import sought
from webhook.faults.fault import Fault, Outlook
from webhook.fields import annotations_of, as_text, brief, maps_in, quoted
from webhook.gang.sizing import Role
from webhook.kinds.reader import whole_number
from webhook.pacing import count_work
from webhook.resources.amounts import Amounts
from webhook.systems.kueue.charge import REQUIRED_TOPOLOGY, pods_charged, requests_charged
from webhook.systems.kueue.flavors import SLICE_SIZE, SLICE_TOPOLOGY
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.release import brings_nodes
from webhook.systems.kueue.sources import FLAVORS, TOPOLOGIES
from webhook.view.node_index import NodeIndex
from webhook.view.nodes import NODES

# If this many domains could be large enough, one is taken to be.
_MOST_COUNTED = 8


def topology_faults(job: KueueJob) -> Iterator[Fault]:
    view = job.context.view
    if not (view[TOPOLOGIES] and len(view[NODES]) and view.shows_all(NODES)) or job.is_sent_away:
        return
    for allotment in job.allotments:
        for claim in allotment.claims:
            flavors = allotment.flavors_for(claim)
            for role in claim.charge.roles:
                if flavors and all(causes := [_cause(job, role, name) for name in flavors]):
                    yield Fault(Outlook.UNLESS, role.pod_set.nearest_path("spec"), causes[0])
                    return


def _cause(job: KueueJob, role: Role, name: str) -> str:
    view, index = job.context.view, job.context.view[NODES]
    flavor = view[FLAVORS].get(name)
    if flavor is None or flavor.topology not in view[TOPOLOGIES] or brings_nodes(job, [name]):
        return ""
    if job.workload.has_unknown_placement(role.pod_set):
        return ""
    nodes = index.allowing({"nodeSelector": dict(flavor.labels), "tolerations": [{"operator": "Exists"}]})
    if not nodes:
        return f"no node has the labels of flavor {quoted(name)}, and with a Topology Kueue waits for nodes"
    for level in view[TOPOLOGIES][flavor.topology]:
        nodes &= index.satisfying({"key": level, "operator": "Exists"})
        if not nodes:
            return (
                f"no node of flavor {quoted(name)} has the label {brief(level)}, which is a level of "
                f"Topology {quoted(flavor.topology)}, so Kueue can place no pod. Have the nodes labelled"
            )
    spec = role.pod_set.spec
    nodes &= index.allowing(spec | {"tolerations": maps_in(spec.get("tolerations")) + flavor.tolerations})
    return _too_few(job, role, name, nodes)


def _too_few(job: KueueJob, role: Role, flavor: str, nodes: int) -> str:
    index, pods = job.context.view[NODES], pods_charged(role, job.workload, lean=True)
    asked = requests_charged(role, job.workload, lean=True)
    requests = sought({name: size for name, size in asked.items() if size}, job.context)
    for name, size in requests.items():
        nodes &= index.having(name, size)
    if (room := index.room_for(nodes, requests, pods)) < pods:
        return (
            f"Kueue must place {pods} of these pods at once, and the nodes of flavor {quoted(flavor)} that "
            f"they may use could hold {room}. Ask for less, or add nodes"
        )
    notes = annotations_of(role.pod_set.template)
    in_a_slice = min(whole_number(notes.get(SLICE_SIZE)) or 0, pods)
    for key, together in ((REQUIRED_TOPOLOGY, pods), (SLICE_TOPOLOGY, in_a_slice)):
        level = as_text(notes.get(key))
        if level and together > 1 and not _has_domain(index, nodes, level, requests, together):
            return (
                f"{together} of these pods must share one {brief(level)}, and none of flavor "
                f"{quoted(flavor)} could hold that many. Ask for fewer, or for a higher level"
            )
    return ""


def _has_domain(index: NodeIndex, nodes: int, level: str, requests: Amounts, pods: int) -> bool:
    on_one = min([pods, *(index.most(nodes, name) // size for name, size in requests.items())])
    count_work(len(index.by_value(level)))
    domains = (having & nodes for having in index.by_value(level).values())
    possible = list(islice((each for each in domains if each.bit_count() * on_one >= pods), _MOST_COUNTED))
    return len(possible) == _MOST_COUNTED or any(index.room_for(d, requests, pods) == pods for d in possible)
