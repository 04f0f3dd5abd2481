"""Claims that no volume could be bound to, or made for."""

from collections.abc import Iterator

from webhook.capacity.candidates import all_nodes
from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.faults.suggestions import Suggestions
from webhook.fields import Object, Path, as_map, as_text, brief, get, looks_unfilled, maps_in, name_of, quoted
from webhook.gang.containers import added_volumes, containers_of
from webhook.gang.sizing import Role
from webhook.kinds.claim_templates import templates_of
from webhook.kinds.reader import entries
from webhook.resources import amounts
from webhook.rules.placement.mounts import mounts_of
from webhook.view.storage_classes import STORAGE_CLASSES, Storage, storage_of
from webhook.view.volumes import CLAIMS, VOLUMES

_NO_PROVISIONER = "kubernetes.io/no-provisioner"
_EBS = ("ebs.csi.aws.com", "ebs.csi.eks.amazonaws.com", "kubernetes.io/aws-ebs")


def never_bound(subject: Subject, hints: Suggestions, role: Role) -> Iterator[Fault]:
    view, namespace = subject.context.view, subject.context.namespace
    for name, path, claim, volume in mounts_of(subject, role.pod_set):
        problem = ""
        if claim and volume and volume.offer and not volume.is_spoken_for:
            problem = _mismatch(claim.need, volume.offer, claim.volume, view[STORAGE_CLASSES].defaults)
        elif claim and volume and volume.awaited and _is_another(volume.awaited[1], name):
            problem = (
                f"volume {quoted(claim.volume)} is kept for another claim. Mend its claimRef, or name another"
            )
        elif claim and not claim.volume and (namespace, name) not in view[VOLUMES].awaited:
            problem = _lack(subject, hints, claim.need)
        if problem:
            message = f"claim {quoted(name)} is never bound: {problem}"
            yield Fault(Outlook.UNLESS, path, message, (name, "unbound"))
    # A stored workload may have its volumes already.
    if view.shows_all(CLAIMS, namespace) and not subject.workload.is_stored:
        for name, template, path in _to_be_made(subject, role):
            if not view[VOLUMES].awaits_in(namespace) and (
                problem := _lack(subject, hints, storage_of(template))
            ):
                message = f"the claim for volume {quoted(name)} is never bound: {problem}"
                yield Fault(Outlook.UNLESS, path, message, (name, "unbound"))


def _to_be_made(subject: Subject, role: Role) -> Iterator[tuple[str, Object, Path]]:
    pod_set, inner = role.pod_set, ("ephemeral", "volumeClaimTemplate")
    found = [
        (as_text(volume.get("name")), as_map(get(volume, inner)), pod_set.nearest_path(*within, *inner))
        for volume, within in entries(pod_set.spec.get("volumes"), ("spec", "volumes"))
        if "ephemeral" in volume
    ]
    found += [(name, {"spec": made}, path) for name, made, path in pod_set.operator.claims if made]
    owner = subject.workload.owner_of(pod_set)
    if templates := subject.once(("claim templates", owner.path), lambda: templates_of(owner)):
        mounts = [each for one in containers_of(pod_set) for each in maps_in(one.fields.get("volumeMounts"))]
        used = added_volumes(pod_set) | {as_text(each.get("name")) for each in mounts}
        claims, namespace = subject.context.view[CLAIMS], subject.context.namespace
        for name in sorted(each for each in used if each in templates):
            # A StatefulSet takes up the claims that its first pod had before.
            if (namespace, f"{name}-{name_of(owner.at(owner.path))}-0") not in claims:
                found.append((name, *templates[name]))
    return (each for each in found if each[1] and not get(each[1], ("spec", "volumeName")))


def _is_another(kept_for: str, claim: str) -> bool:
    return kept_for not in ("", claim) and not looks_unfilled(kept_for) and not looks_unfilled(claim)


def _mismatch(need: Storage, offer: Storage, volume: str, defaults: tuple[str, ...]) -> str:
    """The controller tests a volume that a claim names as it does any other."""
    wanted, has = need.class_name, offer.class_name or ""
    if not (offer.size and need.size) or looks_unfilled(wanted) or looks_unfilled(has):
        return ""
    if wanted is None and defaults and has not in defaults:
        problem = f"it gets the default class {quoted(defaults[-1])}, which volume {quoted(volume)} has not"
        return f"{problem}. Write storageClassName: {quoted(has)}"
    if wanted is not None and wanted != has:
        problem = f"it asks for class {quoted(wanted)}, and volume {quoted(volume)} has another"
        return f"{problem}. Give them the same storageClassName"
    if not offer.meets(need):
        return f"it asks for {_in_words(need)}, which volume {quoted(volume)} does not offer. Make them agree"
    return ""


def _lack(subject: Subject, hints: Suggestions, need: Storage) -> str:
    view = subject.context.view
    classes, volumes, name = view[STORAGE_CLASSES], view[VOLUMES], need.class_name
    # Files that have no storage at all leave it out, and do not say that there is none.
    shows_storage = classes.provisioners or volumes.offers or view.is_of_a_server
    if not (shows_storage and view.shows_all(STORAGE_CLASSES) and view.shows_all(VOLUMES)):
        return ""
    # Kubernetes gives the default class also to a claim that was made before there was one.
    possible = ("", *classes.defaults) if name is None else (name,)
    if looks_unfilled(name) or any(volumes.could_meet(each, need) for each in possible):
        return ""
    if any(_makes(classes.provisioners.get(each), need) for each in possible):
        return ""
    # A node that is yet to come may bring local volumes.
    if _NO_PROVISIONER in map(classes.provisioners.get, possible) and all_nodes(subject.context).pools:
        return ""
    name, no_volume = possible[-1], f"no free volume offers {_in_words(need)}"
    if classes.provisioners.get(name) in _EBS:
        return (
            f"class {quoted(name)} makes EBS disks, which cannot be ReadWriteMany. Name a file system's class"
        )
    if name in classes.provisioners:
        return f"class {quoted(name)} makes no volumes, and {no_volume}. Add one, or name another class"
    if name:
        hint = hints.did_you_mean(name, classes.provisioners) or ". Create it, or name another"
        return f"there is no StorageClass {quoted(name)}, and {no_volume}{hint}"
    cause = "it names no class, none is the default," if need.class_name is None else 'its class is "",'
    return f"{cause} and {no_volume}. Write a storageClassName"


def _makes(provisioner: str | None, need: Storage) -> bool:
    if provisioner in _EBS:
        return need.is_block or "ReadWriteMany" not in need.modes
    return provisioner not in (None, _NO_PROVISIONER)


def _in_words(need: Storage) -> str:
    size = [amounts.spell("memory", need.size)] if need.size else []
    return brief(" ".join([*size, *sorted(need.modes), *["Block"] * need.is_block])) or "it"
