"""Claims that a pod could never mount."""

from collections.abc import Iterator

from webhook.capacity.candidates import Candidates, all_nodes
from webhook.capacity.node_needs import sought
from webhook.capacity.subject import Subject
from webhook.capacity.usable_nodes import nodes_for
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.faults.suggestions import Suggestions, some_of
from webhook.fields import as_list, brief, maps_in, quoted
from webhook.gang import sizing
from webhook.gang.containers import added_volumes
from webhook.gang.sizing import Role
from webhook.kinds.claim_templates import TEMPLATE_KEYS
from webhook.kinds.derived_name import LONGEST_NAME
from webhook.rules.placement.anti_affinity import kept_apart
from webhook.rules.placement.mounts import Mount, mounts_of, reaching
from webhook.rules.placement.unbound_claims import never_bound
from webhook.rules.proof import for_each_pod, has_pods_to_make, weigh
from webhook.view.device_classes import DEVICE_CLASSES
from webhook.view.karpenter import NODE_POOLS
from webhook.view.nodes import NODES
from webhook.view.storage_classes import STORAGE_CLASSES
from webhook.view.volumes import CLAIMS, VOLUMES, Volume


def _names_a_claim(subject: Subject) -> bool:
    if not has_pods_to_make(subject):
        return False
    if any(role.pod_set.operator.claims for role in subject.pods):
        return True
    volumes = (volume for role in subject.pods for volume in maps_in(role.pod_set.spec.get("volumes")))
    workload = subject.workload
    return any("persistentVolumeClaim" in volume or "ephemeral" in volume for volume in volumes) or (
        not TEMPLATE_KEYS.isdisjoint(workload.at((*workload.path, "spec"))) or bool(workload.components)
    )


@check(
    "volume-unavailable",
    Gate.PLACEMENT,
    stops=Stops.ALWAYS,
    warns_by_default=True,
    needs=(CLAIMS,),
    reads=(VOLUMES, STORAGE_CLASSES, NODES, NODE_POOLS, DEVICE_CLASSES),
    when=_names_a_claim,
)
def volume_unavailable(subject: Subject) -> Iterator[Fault]:
    """Warns of a PersistentVolumeClaim that a pod could never mount:

    - It does not exist, where [absence is known](cli.md#the-cluster), or it is being deleted.
    - It is [never bound](placement.md#claims-that-are-never-bound): no class makes a volume for it, and no
      free one would do. Claim templates and ephemeral volumes count too.
    - Its volume is in a zone that has no node for the pod, or in another than the pod's other volumes.
    - It is ReadWriteOnce, and pods of a strict gang that cannot share a node all mount it. Or it is
      ReadWriteOncePod, and two of them do.

    ```diff
     apiVersion: v1
     kind: PersistentVolumeClaim
     metadata: {name: corpus}
     ---
     apiVersion: v1
     kind: Pod
     spec:
       containers: [{name: main}]
    -  volumes: [{name: data, persistentVolumeClaim: {claimName: korpus}}]
    +  volumes: [{name: data, persistentVolumeClaim: {claimName: corpus}}]
    ```

    A claim that is not yet bound may get a volume anywhere.
    """
    hints = Suggestions()
    start = all_nodes(subject.context)
    yield from for_each_pod(
        subject,
        lambda role: [
            *_missing(subject, hints, role),
            *never_bound(subject, hints, role),
            *_out_of_reach(subject, role, start),
        ],
    )
    if subject.gang and subject.workload.strict:
        yield from weigh(
            subject.gang, lambda stages: (f for roles in stages for f in _shared(subject, roles, start))
        )


def _missing(subject: Subject, hints: Suggestions, role: Role) -> Iterator[Fault]:
    view, namespace = subject.context.view, subject.context.namespace
    templates = added_volumes(role.pod_set)
    for name, path, claim, volume in mounts_of(subject, role.pod_set):
        if claim is None and view.shows_all(CLAIMS, namespace) and not _is_made_from(templates, name):
            hint = hints.did_you_mean(name, (each for place, each in view[CLAIMS] if place == namespace))
            message = (
                f"there is no PersistentVolumeClaim {quoted(name)} in namespace {quoted(namespace)}, "
                f"so the pod waits until there is{hint or '; create it, or name another'}"
            )
            yield Fault(Outlook.UNLESS, path, message, (name, "missing"))
        elif claim and claim.volume and volume is None and view.shows_all(VOLUMES):
            named = f"PersistentVolume {quoted(claim.volume)}"
            message = f"claim {quoted(name)} names {named}, which does not exist; create it"
            yield Fault(Outlook.UNLESS, path, message, (name, "missing"))


def _is_made_from(templates: set[str], claim: str) -> bool:
    """A JobSet makes claims from its templates, and adds a dash and more to their names."""
    start = claim[: LONGEST_NAME + 1] if templates else ""
    return any(start[:at] in templates for at, letter in enumerate(start) if letter == "-")


def _out_of_reach(subject: Subject, role: Role, start: Candidates) -> Iterator[Fault]:
    mounts = [(mount, mount.volume) for mount in mounts_of(subject, role.pod_set) if mount.volume]
    if not mounts or not start.nodes:
        return
    left = suitable = nodes_for(subject, role, start)[0]
    if suitable.is_empty:
        return  # That is for `no-node-fits` to say.
    narrowest = ""
    for mount, volume in mounts:
        before, left = left, reaching(volume, left)
        name, (key, where) = quoted(mount.name), _place_of(volume)
        if not left.is_empty:
            narrowest = narrowest if left == before else f"{name} is in {where}"
            continue
        if reaching(volume, suitable).is_empty:
            problem = "where no node could hold this pod"
            if elsewhere := suitable.values_of(key):
                problem += f"; those that could are in {some_of(elsewhere)}"
        else:
            problem = f"but that of {narrowest}"
        message = f"the volume of claim {name} is in {where}, {problem}. Use a volume that is there"
        yield Fault(Outlook.UNLESS, mount.path, message, (mount.name, "place"))
        return


def _place_of(volume: Volume) -> tuple[str, str]:
    """The label that ties it down, and that with its values."""
    expressions = [each for term in volume.terms for each in maps_in(term.get("matchExpressions"))]
    demands = [(str(each.get("key")), as_list(each.get("values"))) for each in expressions]
    key, values = next(iter([*demands, *volume.zones]), ("", ()))
    return key, f"{brief(key)}={some_of([str(value) for value in values])}" if key else "one place"


def _shared(subject: Subject, stage: list[Role], start: Candidates) -> Iterator[Fault]:
    users: dict[str, tuple[Mount, list[Role]]] = {}
    for role in stage:
        # A late pod may come when the others have let go of the volume.
        for mount in {each.name: each for each in mounts_of(subject, role.pod_set) if role.members}.values():
            users.setdefault(mount.name, (mount, []))[1].append(role)
    # Many claims may have the same users, and volumes that say the same.
    verdicts: dict[tuple[int, ...], bool] = {}

    def can_share_a_node(roles: list[Role], mount: Mount) -> bool:
        key = id(mount.volume), *map(id, roles)
        if key not in verdicts:
            verdicts[key] = _can_share_a_node(subject, roles, mount, start)
        return verdicts[key]

    for name, (mount, roles) in users.items():
        pods = sum(role.members for role in roles)
        if mount.claim is None or pods < 2:
            continue
        if "ReadWriteOncePod" in mount.claim.need.modes:
            problem = f"is ReadWriteOncePod, but the gang's {pods} pods mount it at once"
        elif _is_for_one_node(mount) and not can_share_a_node(roles, mount):
            cause = f"the {pods} pods that mount it cannot share a node"
            problem = f"is ReadWriteOnce, so for one node, but {cause}"
        else:
            continue
        message = f"claim {quoted(name)} {problem}. Use a ReadWriteMany volume, or one for each pod"
        yield Fault(Outlook.UNLESS, mount.path, message, (name, "shared"))


def _is_for_one_node(mount: Mount) -> bool:
    if mount.volume:
        return mount.volume.is_for_one_node
    return mount.claim is not None and mount.claim.need.modes == {"ReadWriteOnce"}


def _can_share_a_node(subject: Subject, roles: list[Role], mount: Mount, start: Candidates) -> bool:
    if any(sum(role.members for role in same) > 1 for same in kept_apart(subject, roles).values()):
        return False
    left = reaching(mount.volume, start)
    if not start.nodes or left.is_empty or any(nodes_for(subject, role, left)[0].is_empty for role in roles):
        return True  # Nothing is known, or there is a fault that comes first.
    for role in roles:
        left = nodes_for(subject, role, left)[0] if not left.is_empty else left
    for name, size in sought(sizing.total(roles, late_too=False), subject.context).items():
        left = left.having(name, size)
    return not left.is_empty
