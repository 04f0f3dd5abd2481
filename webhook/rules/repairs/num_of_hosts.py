"""How many pods make up one replica of a Ray group."""

from webhook.faults.findings import Severity
from webhook.faults.rules import repair
from webhook.fields import as_int, get
from webhook.rules.draft import PodSetDraft
from webhook.rules.tpu_slices import slice_of

RULE = "num-of-hosts"


@repair(RULE, when=lambda draft: draft.pod_set.membership.hosts is not None)
def num_of_hosts(draft: PodSetDraft) -> None:
    """Sets a Ray group's `numOfHosts`, where it is unset or 0, to the hosts in its TPU slice, else to 1.

    ```diff
     apiVersion: ray.io/v1
     kind: RayCluster
     spec:
       workerGroupSpecs:
         - groupName: cpu
    -      numOfHosts: 0
    +      numOfHosts: 1
    ```

    A slice's chips are the product of its topology: the template's
    `cloud.google.com/gke-tpu-slice-topology` annotation, else its `cloud.google.com/gke-tpu-topology`
    selector. Its hosts are the chips divided by `google.com/tpu` per pod, and at least 1.

    - The CRD turns an omitted value into 1, so 1 counts as unset only where last-applied omits it.
    - Where `replicas` is a multiple of the hosts, the author may be counting hosts as replicas. The group
      gets 1, and `tpu-topology` warns.
    - An omitted value that comes out as 1 is ordinary. The webhook writes it silently, and `check` and
      `fix` pass it over.
    """
    assert draft.pod_set.membership.hosts
    path, replicas = draft.pod_set.membership.hosts
    written = draft.editor.get(path)
    if not _is_unset(draft, written):
        return
    tpu = slice_of(draft.pod_set.template_in(draft.editor.object))
    hosts = 1 if tpu is None or tpu.fits_replicas(replicas) else tpu.hosts
    if draft.stored and draft.stored.membership.hosts:
        stored = get(draft.stored_root, draft.stored.membership.hosts.path)
        stored_tpu = slice_of(draft.stored.template)
        if stored_tpu == tpu and stored == written:
            if written == 0:
                message = f"0 hosts make no pods; write {hosts} (not repaired: it is stored that way)"
                draft.report(RULE, path, message, Severity.WARN)
            return
        # A group keeps its hosts, whatever `replicas` has become.
        if tpu and stored_tpu == tpu and as_int(stored) in (1, tpu.hosts):
            hosts = stored
    if written == 0 or hosts != 1:
        fault = str(tpu) if tpu and hosts > 1 else "0 hosts make no pods"
        draft.report(RULE, path, f"{fault}; write numOfHosts: {hosts}")
        draft.editor.set(path, hosts)
    elif written is None and not draft.offline:
        draft.editor.set(path, 1)


def _is_unset(draft: PodSetDraft, written: object) -> bool:
    if as_int(written) == 1 and draft.applied and draft.applied.membership.hosts:
        # The CRD turns an omitted value into 1 before we see it.
        return as_int(get(draft.applied_root, draft.applied.membership.hosts.path)) in (None, 0)
    return written is None or as_int(written) == 0
