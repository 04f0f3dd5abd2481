"""A pod that must make other pods, and whose ServiceAccount may not."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.fields import as_text, looks_unfilled, quoted
from webhook.gang.sizing import Role
from webhook.kinds.spark import makes_a_config_map, makes_pods
from webhook.rules.proof import for_each_whole_pod, has_pods_to_make
from webhook.view import View
from webhook.view.names import SERVICE_ACCOUNTS
from webhook.view.rights import (
    ALL_RIGHTS,
    CLUSTER_ROLE_BINDINGS,
    CLUSTER_ROLES,
    MAKE_CONFIG_MAPS,
    POD_VERBS,
    RBAC,
    ROLE_BINDINGS,
    ROLES,
    names_for,
)

# Every cluster has these, whatever a file shows of it.
_BUILT_IN = ("cluster-admin", "admin", "edit")


def _sees_all_rights(subject: Subject) -> bool:
    view, namespace = subject.context.view, subject.context.namespace
    if not all(view.shows_all(source, namespace) for source in RBAC):
        return False
    # An API server makes this role at its start, unless it authorizes in another way.
    uses_rbac = ("", "cluster-admin") in view[CLUSTER_ROLES] or not view.is_of_a_server
    return uses_rbac and has_pods_to_make(subject)


@check(
    "missing-rights",
    Gate.ADMISSION,
    stops=Stops.PERHAPS,
    warns_by_default=True,
    needs=RBAC,
    reads=(SERVICE_ACCOUNTS,),
    when=_sees_all_rights,
)
def missing_rights(subject: Subject) -> Iterator[Fault]:
    """Warns of a Spark driver whose ServiceAccount no role lets create, get and watch pods, or from Spark 3.1
    create a ConfigMap, so that it gets no executors. Only the command line reads roles and bindings,
    and it speaks only where [all of them are known](cli.md#the-cluster).

    ```diff
     apiVersion: rbac.authorization.k8s.io/v1
     kind: RoleBinding
     metadata: {name: drivers}
     roleRef: {kind: ClusterRole, name: edit}
     subjects: [{kind: ServiceAccount, name: spark}]
     ---
     apiVersion: v1
     kind: ServiceAccount
     metadata: {name: spark}
     ---
     apiVersion: sparkoperator.k8s.io/v1beta2
     kind: SparkApplication
     spec:
    +  driver: {serviceAccount: spark}
       executor: {instances: 2}
    ```

    It says nothing on a cluster that does not use RBAC, or of a driver that has credentials of its own. An
    authorizer beside RBAC may allow more, so `muster why` never calls a job blocked for this.
    """
    yield from for_each_whole_pod(subject, lambda role: _refusals(subject, role))


def _refusals(subject: Subject, role: Role) -> Iterator[Fault]:
    view, namespace, pod_set = subject.context.view, subject.context.namespace, role.pod_set
    if not makes_pods(subject.workload, pod_set):
        return
    spec = pod_set.spec
    account = as_text(spec.get("serviceAccountName") or spec.get("serviceAccount")) or "default"
    if looks_unfilled(account) or not _is_shown(view, namespace, account):
        return
    allowed = _rights(view, namespace, account)
    verbs = ", ".join(verb for verb in POD_VERBS if verb not in allowed)
    if verbs or (MAKE_CONFIG_MAPS not in allowed and makes_a_config_map(subject.workload, pod_set)):
        lacking = f"{verbs} pods" if verbs else MAKE_CONFIG_MAPS
        message = (
            f"no role lets ServiceAccount {quoted(account)} {lacking} in namespace "
            f"{quoted(namespace)}, so the driver gets no executors. Bind it to a Role that does"
        )
        yield Fault(Outlook.UNLESS, pod_set.nearest_path("spec", "serviceAccountName"), message, (account,))


def _is_shown(view: View, namespace: str, account: str) -> bool:
    """One that is absent is for `missing-reference`. Files may leave out all about the default one."""
    if (namespace, account) in view[SERVICE_ACCOUNTS] or not view.shows_all(SERVICE_ACCOUNTS, namespace):
        return True
    return account == "default" and any(view[source] for source in RBAC)


def _rights(view: View, namespace: str, account: str) -> set[str]:
    verbs: set[str] = set()
    for name in names_for(namespace, account):
        bound = (
            *view[ROLE_BINDINGS].get((namespace, name), ()),
            *view[CLUSTER_ROLE_BINDINGS].get(("", name), ()),
        )
        for kind, role in bound:
            if kind == "Role":
                verbs.update(view[ROLES].get((namespace, role), ()))
            else:
                verbs.update(view[CLUSTER_ROLES].get(("", role), ALL_RIGHTS if role in _BUILT_IN else ()))
    return verbs
