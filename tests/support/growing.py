"""Requests that grow in two parts at once, which a careless rule would compare each with each."""

import json

from tests.support import builders as b
from tests.support import devices, more_kinds, queues
from tests.support.admitting import APPLY, applied, view_with
from webhook import engine

HOSTNAME, RANK = "kubernetes.io/hostname", "example.com/rank"
TAINT = "example.com/owner"


def node(n):
    sizes = {"cpu": "64", "memory": f"{2**28 + n}Ki", "pods": "110", b.GPU: "8"}
    taints = [{"key": TAINT, "value": str(n), "effect": "NoSchedule"}] if n % 2 else []
    return b.node(f"node-{n}", sizes, {HOSTNAME: f"node-{n}", RANK: str(n)}, taints)


def cluster(nodes):
    objects = [
        *map(node, range(nodes)),
        b.manifest("karpenter.sh/v1", "NodePool", {"limits": {"cpu": "1"}}, "spare"),
        b.training_runtime(b.replicated("node", b.sized("node", cpu=1), metadata=b.TRAINER)),
        more_kinds.serving_runtime(),
        queues.volcano_queue("default", capability={"cpu": "1"}),
        *queues.one_queue(cpu="1M", memory="1Pi"),
        devices.device_class(),
        devices.claim_template(devices.ask()),
    ]
    return view_with(objects, queues.WHOLE)


def _each(n, make):
    return [make(i) for i in range(n)]


def _devices(n, size=1, prefix="d"):
    return {f"example.com/{prefix}{i}": size for i in range(n)}


def _containers(n, **more):
    return _each(n, lambda i: b.container(f"c{i}", **more))


def _claims(n, prefix="c"):
    return _each(n, lambda i: {"name": f"{prefix}{i}"})


def _affinity(terms):
    required = {"nodeSelectorTerms": [{"matchExpressions": each} for each in terms]}
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": required}}


def _requirement(key, operator, *values):
    return {"key": key, "operator": operator, "values": list(map(str, values))}


def _pod(*containers, **spec):
    return engine.Request(b.pod(b.template(*containers, **spec)))


def _groups(n, make, replicas=1):
    groups = _each(n, lambda i: b.ray_group(make(i), replicas, f"g{i}", minReplicas=replicas))
    return b.ray_cluster(b.template(), *groups)


def _stored(obj):
    return b.with_metadata(engine.review(engine.Request(obj)).object, resourceVersion="1")


def _with_managers(obj, entries):
    return b.with_metadata(obj, managedFields=entries)


def _entry(manager, fields, operation="Apply"):
    return {"manager": manager, "operation": operation, "fieldsV1": fields}


def _in_pod_spec(fields):
    return {"f:spec": {"f:template": {"f:spec": fields}}}


def _moved_devices(n):
    return _stored(b.deployment(b.template(resources={"limits": _devices(n)})))


def sidecars_and_init_containers(n):
    sidecars = _each(n, lambda i: b.container(f"s{i}", limits={f"a.io/d{i}": 1}, restartPolicy="Always"))
    return _pod(initContainers=sidecars + _containers(n))


def numeric_affinity(n):
    return _pod(affinity=_affinity(_each(n, lambda i: [_requirement(RANK, ("Gt", "Lt")[i % 2], i)])))


def tolerations(n):
    return _pod(tolerations=_each(n, lambda i: {"key": TAINT, "value": f"other-{i}"}))


def groups_among_taints(n):
    return engine.Request(_groups(n, lambda i: b.template(tolerations=[{"key": TAINT, "value": str(i)}])))


def groups_with_more_pods_than_nodes(n):
    return engine.Request(_groups(n, lambda i: b.sized(cpu=f"{9000 + i}m"), replicas=10**6))


def groups_on_a_missing_node(n):
    return engine.Request(_groups(n, lambda i: b.template(nodeName=f"missing-{i}")))


def groups_with_a_missing_label(n):
    return engine.Request(_groups(n, lambda i: b.template(nodeSelector={HOSTNAME: f"missing-{i}"})))


def stages_on_different_nodes(n):
    def job(i):
        affinity = _affinity([[_requirement(RANK, "NotIn", i // 2 * 2)]])
        after = {f"j{i - 2}": "Complete"} if i > 1 else None
        return b.replicated(f"j{i}", b.sized(cpu=2, memory="1Gi", spec={"affinity": affinity}), after=after)

    return engine.Request(b.annotated(b.job_set(*_each(n, job)), gang="true"))


def groups_with_devices_of_their_own(n):
    return engine.Request(_groups(n, lambda i: b.template(b.container(limits={f"a.io/d{i}": 1}))))


def selectors_for_a_pool(n):
    return _pod(nodeSelector={f"kubernetes.io/k{i}": "v" for i in range(n)} | {"z": "v"})


def expressions_for_a_pool(n):
    key = "kubernetes.io/k"
    refused = _each(n, lambda i: _requirement(key, "NotIn", f"x{i}"))
    return _pod(
        affinity=_affinity([[_requirement(key, "In", *range(n)), *refused, _requirement("z", "Exists")]])
    )


def values_beside_a_limit_ranger_note(n):
    note = "; ".join(_each(n, lambda i: f"cpu request for container c{i}"))
    metadata = {"annotations": {"kubernetes.io/limit-ranger": f"LimitRanger plugin set: {note}"}}
    return _pod(b.container(limits=_devices(n)), metadata=metadata, resources={"limits": _devices(n)})


def claims_in_two_places(n):
    return _pod(b.container(resources={"claims": _claims(n)}), resources={"claims": _claims(n, "other")})


def containers_and_claims(n):
    claims = _each(n, lambda i: {"name": f"c{i}", "resourceClaimTemplateName": "gpus"})
    return _pod(*_containers(n, command=["torchrun", "--nproc-per-node=2"]), resourceClaims=claims)


def containers_beside_a_fraction(n):
    metadata = {"annotations": {"gpu-fraction": "0.5"}}
    return _pod(*_containers(n, limits={"a.io/d": 1}), metadata=metadata)


def jobs_and_the_last_ones_main_container(n):
    misplaced = b.template(resources={"limits": {b.GPU: 1}})
    jobs = [*_each(n, lambda i: b.replicated(f"j{i}", misplaced)), b.replicated("z", b.sized("z"))]
    return engine.Request(b.annotated(b.job_set(*jobs), main_container="z"))


def groups_that_are_charged_together(n):
    notes = {"kueue.x-k8s.io/podset-group-name": "all", "kueue.x-k8s.io/podset-preferred-topology": "rack"}
    pods = b.sized(gpu=1, metadata={"annotations": notes})
    job_set = b.job_set(*_each(n, lambda i: b.replicated(f"j{i}", pods)))
    return engine.Request(queues.queued(job_set))


def groups_that_spread_on_yunikorn(n):
    def pods(i):
        labels = {"group": str(i)}
        spread = [{"labelSelector": {"matchLabels": labels}, "whenUnsatisfiable": "ScheduleAnyway"}]
        return b.template(
            metadata={"labels": labels}, schedulerName="yunikorn", topologySpreadConstraints=spread
        )

    return engine.Request(_groups(n, pods))


def groups_and_a_made_up_record(n):
    record = json.dumps({"scheduler": "volcano", "labels": _each(n, str)})
    return engine.Request(b.annotated(_groups(n, lambda _: b.template()), wired=record))


def components_on_volcano(n):
    job = b.volcano_job(b.task("a", 2, b.sized(cpu=1)))
    return engine.Request(more_kinds.app_wrapper(*_each(n, lambda i: b.with_metadata(job, name=f"j{i}"))))


def cliques_and_scaling_groups(n):
    cliques = _each(n, lambda i: more_kinds.clique(f"c{i}", b.template()))
    return engine.Request(more_kinds.clique_set(*cliques, podCliqueScalingGroups=_claims(n)))


def requests_of_a_model(n):
    resources = {"requests": _devices(n, 2) | _devices(n, prefix="e"), "limits": _devices(n)}
    return engine.Request(more_kinds.inference_service({"resources": resources}))


def overrides_of_a_runtime(n):
    def override(i):
        containers = [{"name": "node", "env": [{"name": f"V{i}"}]}]
        return {"targetJobs": [{"name": "node"}], "volumes": [{"name": f"v{i}"}], "containers": containers}

    job = b.train_job()
    job["spec"]["podSpecOverrides"] = _each(n, override)
    return engine.Request(job)


def faults_in_two_releases(n):
    pages = {f"hugepages-{i + 1}Ki": "1Ki" for i in range(n)}
    return engine.Request(b.train_job(resourcesPerNode={"requests": pages}))


def update_of_many_groups(n):
    file = _groups(n, lambda _: b.template(resources={"limits": {b.GPU: 1}}))
    stored = _stored(applied(file, file))
    sent = b.with_metadata(file, annotations=stored["metadata"]["annotations"])
    return engine.Request(sent, stored, field_manager=APPLY)


def update_of_groups_that_may_not_be_repaired(n):
    stored = _groups(n, lambda _: b.template(resources={"limits": {b.GPU: 1}}))
    return engine.Request(b.with_metadata(stored, labels={"new": "label"}), stored)


def update_with_many_managers(n):
    stored = _moved_devices(n)
    own = _entry("me", _in_pod_spec({"f:containers": {'k:{"name":"main"}': {}}}))
    others = _each(n, lambda i: _entry(f"m{i}", _in_pod_spec({f"f:{i}": {}})))
    return engine.Request(_with_managers(stored, [own, *others]), stored, field_manager="me")


def update_that_replaces_devices(n):
    stored = _stored(b.deployment(b.template(resources={"limits": {f"a{i}.io/gpu": 1 for i in range(n)}})))
    sent = json.loads(json.dumps(stored))
    sent["spec"]["template"]["spec"]["resources"] = {"limits": _devices(n)}
    return engine.Request(sent, stored, field_manager="helm")


def update_of_moved_claims(n):
    pods = b.template(resources={"claims": _claims(n)}, resourceClaims=_claims(n))
    stored = _stored(b.deployment(pods))
    sent = json.loads(json.dumps(stored))
    sent["spec"]["template"]["spec"]["resourceClaims"] = _claims(n)[::2]
    return engine.Request(sent, stored, field_manager="helm")


def update_that_sweeps_values_away(n):
    stored = _stored(more_kinds.notebook(b.template(*_containers(n), resources={"limits": _devices(n)})))
    sent = stored | {"spec": {"template": b.template(*_containers(n))}}
    return engine.Request(sent, stored, field_manager="helm")


def jobs_and_the_targets_of_a_policy(n):
    jobs = _each(n, lambda i: b.replicated(f"j{i}", b.template()))
    return engine.Request(b.job_set(*jobs, successPolicy={"targetReplicatedJobs": _each(n, "j{}".format)}))


# Each part of these could also be compared with each node.
AGAINST_NODES = [
    numeric_affinity,
    tolerations,
    groups_among_taints,
    groups_with_more_pods_than_nodes,
    groups_on_a_missing_node,
    groups_with_a_missing_label,
    stages_on_different_nodes,
]
REQUESTS = [
    *AGAINST_NODES,
    sidecars_and_init_containers,
    groups_with_devices_of_their_own,
    selectors_for_a_pool,
    expressions_for_a_pool,
    values_beside_a_limit_ranger_note,
    claims_in_two_places,
    containers_and_claims,
    containers_beside_a_fraction,
    groups_that_are_charged_together,
    jobs_and_the_last_ones_main_container,
    groups_that_spread_on_yunikorn,
    groups_and_a_made_up_record,
    jobs_and_the_targets_of_a_policy,
    components_on_volcano,
    cliques_and_scaling_groups,
    requests_of_a_model,
    overrides_of_a_runtime,
    faults_in_two_releases,
    update_of_many_groups,
    update_of_groups_that_may_not_be_repaired,
    update_with_many_managers,
    update_that_replaces_devices,
    update_of_moved_claims,
    update_that_sweeps_values_away,
]
