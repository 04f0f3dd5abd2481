"""The roles and counts that the Training Operator and the MPI Operator refuse or ignore."""

from collections.abc import Iterator
from typing import NamedTuple

from webhook.fields import Object, Path, as_int, get, looks_unfilled, quoted
from webhook.kinds.roles import MAY_BE_A_PATCH, no_pods, no_roles
from webhook.kinds.workload import Flaw, Workload

_ONLY_LOGGED = "the Training Operator before 1.6 only logs this"
_NO_WEBHOOK = "the Training Operator before 1.8 may take it"


class _Roles(NamedTuple):
    names: tuple[str, ...]
    # Those that have exactly one pod, and the one that must be there.
    single: tuple[str, ...] = ()
    required: str = ""
    # Why a job that has other roles or counts may run all the same.
    excuse: str = _ONLY_LOGGED


_OF_FIELD = {
    "pytorchReplicaSpecs": _Roles(("Master", "Worker"), ("Master",)),
    "xgbReplicaSpecs": _Roles(("Master", "Worker"), ("Master",), "Master"),
    "paddleReplicaSpecs": _Roles(("Master", "Worker")),
    "jaxReplicaSpecs": _Roles(("Worker",), excuse=""),
    "tfReplicaSpecs": _Roles(
        ("Chief", "Master", "PS", "Worker", "Evaluator"),
        ("Chief",),
        excuse="the operator makes its pods, though TensorFlow has no use for them",
    ),
    "mpiReplicaSpecs": _Roles(
        ("Launcher", "Worker"), ("Launcher",), "Launcher", "some releases of its operator pass over it"
    ),
}


def of_any_job(field: str, workload: Workload) -> Iterator[Flaw]:
    roles, at = _OF_FIELD[field], (*workload.path, "spec", field)
    specs = workload.at(at)
    yield from no_roles(workload, field, "replica specs")
    if not specs or any(map(looks_unfilled, specs)):
        return
    # The others have a word of their own for a role with no pods.
    if field in ("tfReplicaSpecs", "paddleReplicaSpecs", "jaxReplicaSpecs"):
        yield from no_pods(workload, list(map(_replicas, specs.values())), at)
    known = {name.lower(): name for name in roles.names}
    for name, spec in specs.items():
        if name.lower() not in known:
            cure = known.get(name.lower().removesuffix("s")) or " or ".join(roles.names)
            message = f"a {workload.kind.kind} has no role {quoted(name)}; write {cure}"
            yield Flaw((*at, name), message, excuse=roles.excuse)
        elif name in roles.single and (count := _replicas(spec)) not in (None, 1):
            if name == "Chief" and count == 0:
                continue  # The first worker takes its place.
            message = f"there must be exactly one {name}, not {count}; write 1, and count the rest as Worker"
            yield Flaw((*at, name, "replicas"), message, excuse=roles.excuse)
        # Only a TFJob's are put right before they are looked at.
        elif name not in roles.names and field != "tfReplicaSpecs":
            message = f"the operator does not know {quoted(name)} in this case; write {known[name.lower()]}"
            yield Flaw((*at, name), message, excuse="some releases of its operator take it")
    if roles.required and roles.required.lower() not in map(str.lower, specs):
        yield Flaw(at, f"the operator refuses a job with no {roles.required}; add one", excuse=MAY_BE_A_PATCH)


def of_tf_job(workload: Workload) -> Iterator[Flaw]:
    at = (*workload.path, "spec", "tfReplicaSpecs")
    yield from of_any_job("tfReplicaSpecs", workload)
    if {"Chief", "Master"} <= workload.at(at).keys():
        yield Flaw((*at, "Master"), "the operator refuses this beside Chief; keep one", excuse=_ONLY_LOGGED)


def of_pytorch_job(workload: Workload) -> Iterator[Flaw]:
    spec, at = (*workload.path, "spec"), (*workload.path, "spec", "pytorchReplicaSpecs")
    specs = workload.at(at)
    yield from of_any_job("pytorchReplicaSpecs", workload)
    yield from _uncounted_master(specs, at)
    if _replicas(specs.get("Worker")) == 0:
        message = "the operator refuses a role with 0 replicas; write 1 or more, or remove Worker"
        yield Flaw((*at, "Worker", "replicas"), message, excuse="the Training Operator before 1.9 takes it")
    if elastic := workload.at((*spec, "elasticPolicy")):
        if specs.keys() == {"Master"}:
            message = "the operator refuses this without a Worker; add one, or remove elasticPolicy"
            yield Flaw((*spec, "elasticPolicy"), message, excuse=_NO_WEBHOOK)
        if None not in (elastic.get("nProcPerNode"), workload.at(spec).get("nprocPerNode")):
            message = "the operator refuses this beside spec.nprocPerNode; keep only that one"
            yield Flaw((*spec, "elasticPolicy", "nProcPerNode"), message, excuse=_NO_WEBHOOK)


def of_xgboost_job(workload: Workload) -> Iterator[Flaw]:
    at = (*workload.path, "spec", "xgbReplicaSpecs")
    yield from of_any_job("xgbReplicaSpecs", workload)
    yield from _uncounted_master(workload.at(at), at)


def of_mpi_job(workload: Workload) -> Iterator[Flaw]:
    at = (*workload.path, "spec", "mpiReplicaSpecs")
    is_v1 = workload.at(workload.path).get("apiVersion") == "kubeflow.org/v1"
    for flaw in of_any_job("mpiReplicaSpecs", workload):
        # v2beta1 passes over other roles, but has always counted its launchers.
        yield flaw._replace(excuse="") if not is_v1 and flaw.path[-2:] == ("Launcher", "replicas") else flaw
    workers = workload.at((*at, "Worker"))
    if workers and not is_v1 and workers.get("replicas") in (None, 0):
        message = "the operator refuses a Worker with no replicas; write 1 or more, or remove Worker"
        yield Flaw(
            (*at, "Worker", "replicas"), message, excuse="" if "replicas" in workers else MAY_BE_A_PATCH
        )


def _uncounted_master(specs: Object, at: Path) -> Iterator[Flaw]:
    """The operator's webhook looks before the default is filled in."""
    if specs.get("Master") and get(specs, ("Master", "replicas")) is None:
        message = "the operator refuses a Master that does not state its replicas; write replicas: 1"
        yield Flaw((*at, "Master", "replicas"), message, excuse=_NO_WEBHOOK)


def _replicas(spec: object) -> int | None:
    """None for a count that is absent, or that `replica-bounds` tells of."""
    count = as_int(get(spec, ("replicas",)))
    return count if count is not None and 0 <= count < 2**31 else None
