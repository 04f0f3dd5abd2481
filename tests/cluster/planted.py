"""Each function plants one cause in a namespace, and says what `muster why job/train` must make of it."""

from typing import NamedTuple

from tests.support import builders as b
from tests.support import planting as p
from tests.support.kube import eventually
from webhook.cluster.api import collection


class Answer(NamedTuple):
    verdict: str
    gate: str | None
    rule: str | None
    words: str


class Planted(NamedTuple):
    plant: object
    answer: Answer
    # For someone who sees no nodes, queues or other namespaces.
    tenants: Answer
    target: str


PLANTED = {}


def expect(verdict, gate=None, rule=None, words="", tenant=None, target="job/train"):
    def register(plant):
        answer = Answer(verdict, gate, rule, words)
        tenants = Answer(verdict, gate, *tenant) if tenant else answer
        PLANTED[plant.__name__] = Planted(plant, answer, tenants, target)

    return register


def unscheduled(ns, obj):
    ns.create(obj)
    p.until_event(ns, "FailedScheduling")


def refused(ns, obj):
    ns.create(obj)
    p.until_event(ns, "FailedCreate")


@expect("running")
def healthy(ns):
    p.run(ns, p.job(pods=2))


@expect("running")
def running_on_a_node_that_was_relabelled(ns):
    p.run(ns, p.job(spec=p.add_nodes(ns), gpu=1))
    ns.api.merge(f"/api/v1/nodes/{ns.name}-0", {"metadata": {"labels": {"pool": None}}})


@expect("finished")
def complete(ns):
    [pod] = p.placed(ns, p.job())
    p.set_status(ns, pod, "Succeeded", p.ended(0, "Completed"))
    eventually(lambda: ns.get(p.job())["status"].get("completionTime"))


@expect("blocked", "spec", "operator-silent", "operator of PyTorchJob", target="pytorchjob/test")
def no_operator(ns):
    ns.create(b.kubeflow("PyTorchJob", {"Worker": (2, b.sized(cpu=1))}))


@expect("blocked", "spec", "tiny-memory", "256Mi", target="raycluster/test")
def memory_in_millibytes(ns):
    ns.create(b.ray_cluster(b.sized(memory="256m")))


@expect("blocked", "spec", "no-pods", "asks for no pods")
def no_parallelism(ns):
    ns.create(p.job(pods=0))


@expect("blocked", "queue", "suspended", "set suspend to false")
def suspended(ns):
    ns.create(b.job(b.sized(cpu=1), "train", suspend=True))


@expect("blocked", "queue", "queue-unavailable", 'LocalQueue "training"')
def no_such_queue(ns):
    ns.create(p.queued())


@expect("blocked", "queue", "gang-over-queue", "at most 2", tenant=("queue-refused", "maximum capacity"))
def larger_than_its_queue(ns):
    p.add_queue(ns, gpus=2)
    said = "insufficient quota for nvidia.com/gpu in flavor a, request > maximum capacity (4 > 2)"
    p.add_workload(ns, ns.create(p.queued()), p.pending(said))


@expect("waiting", "queue", "queue-full", "/first (6); ahead of it: Job")
def behind_others_in_its_queue(ns):
    p.add_queue(ns, gpus=8)
    full = p.pending("insufficient unused quota for nvidia.com/gpu in flavor a, 2 more needed")
    p.add_workload(ns, ns.create(p.queued("first", 6)), p.admitted(ns, 6))
    p.add_workload(ns, ns.create(p.queued("urgent")), full, priority=10)
    p.add_workload(ns, ns.create(p.queued()), full)


@expect("blocked", "queue", "queue-deactivated", "spec.active")
def deactivated(ns):
    p.add_queue(ns, gpus=8)
    p.add_workload(ns, ns.create(p.queued()), {}, active=False)


@expect("waiting", "queue", "admission-check", "waiting for capacity")
def awaiting_provisioning(ns):
    p.add_queue(ns, gpus=8)
    checks = [{"name": "dws", "state": "Pending", "message": "waiting for capacity"}]
    p.add_workload(
        ns, ns.create(p.queued()), p.admitted(ns, 4, ["QuotaReserved"]) | {"admissionChecks": checks}
    )


@expect("blocked", "queue", "queue-silent", "no Workload")
def kueue_is_down(ns):
    p.add_queue(ns, gpus=8)
    ns.create(p.queued())


@expect("unknown", "queue", "queue-full", "queue resource quota insufficient", target="vcjob/test")
def held_by_volcano(ns):
    stored = ns.create(b.volcano_job(b.task("a", 1, b.sized(cpu=1))))
    said = {"type": "Unschedulable", "status": "True", "message": "queue resource quota insufficient"}
    group = b.manifest("scheduling.volcano.sh/v1beta1", "PodGroup", {"minMember": 1, "queue": "default"})
    group |= {"status": {"phase": "Pending", "conditions": [said]}}
    ns.create(b.owned_by(group, stored["apiVersion"], "Job", stored["metadata"]["uid"], "test"))


@expect("blocked", "admission", "missing-reference", 'ServiceAccount "trainer"')
def no_such_account(ns):
    refused(ns, p.job(spec={"serviceAccountName": "trainer"}))


@expect("blocked", "admission", "pod-security", "restricted", tenant=("pod-refused", "violates PodSecurity"))
def not_restricted(ns):
    ns.label({"pod-security.kubernetes.io/enforce": "restricted"})
    eventually(lambda: ns.denial(b.pod(b.sized(cpu=1))))
    refused(ns, p.job())


@expect("blocked", "admission", "limit-range", "cpu")
def over_a_limit_range(ns):
    ns.create(b.limit_range(max={"cpu": "1"}))
    eventually(lambda: ns.denial(b.pod(b.sized(cpu=2))))
    refused(ns, p.job(cpu=2))


@expect("blocked", "admission", "pod-over-quota", "nvidia.com/gpu")
def larger_than_its_quota(ns):
    ns.add_quota(b.quota({"requests.nvidia.com/gpu": "2"}))
    refused(ns, p.job(gpu=4))


@expect("waiting", "admission", "quota-full", "/first (3)")
def quota_in_use(ns):
    ns.add_quota(b.quota({"requests.nvidia.com/gpu": "4"}))
    where = p.add_nodes(ns)
    p.run(ns, p.job("first", spec=where, gpu=3))
    refused(ns, p.job(spec=where, gpu=2))


@expect(
    "blocked", "placement", "no-node-fits", "pool=h200", tenant=("unschedulable", "node affinity/selector")
)
def no_such_label(ns):
    unscheduled(ns, p.job(spec={"nodeSelector": {"pool": "h200"}}))


@expect("blocked", "placement", "no-node-fits", "the most is 8", tenant=("unschedulable", "Insufficient"))
def larger_than_any_node(ns):
    unscheduled(ns, p.job(spec=p.add_nodes(ns), gpu=9))


@expect("blocked", "placement", "no-node-fits", "team=a", tenant=("unschedulable", "untolerated taint"))
def tainted(ns):
    unscheduled(
        ns, p.job(spec=p.add_nodes(ns, taints=[{"key": "team", "value": "a", "effect": "NoSchedule"}]))
    )


@expect("blocked", "placement", "nodes-unavailable", "cordoned", tenant=("unschedulable", "unschedulable"))
def cordoned(ns):
    unscheduled(ns, p.job(spec=p.add_nodes(ns, unschedulable=True)))


@expect("blocked", "placement", "volume-unavailable", '"data"')
def no_such_claim(ns):
    unscheduled(
        ns, p.job(spec={"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]})
    )


@expect("waiting", "placement", "cluster-full", "/first (16)", tenant=("cluster-full", "Insufficient"))
def all_gpus_taken(ns):
    where = p.add_nodes(ns, 2)
    p.run(ns, p.job("first", 2, where, gpu=8))
    unscheduled(ns, p.job(spec=where, gpu=8))


@expect("waiting", "placement", "cluster-fragmented", "6 are free", tenant=("cluster-full", "Insufficient"))
def gpus_free_on_different_nodes(ns):
    where = p.add_nodes(ns, 2)
    p.run(ns, p.job("first", 2, where, gpu=5))
    unscheduled(ns, p.job(spec=where, gpu=4))


@expect("waiting", "placement", "cluster-full", "free ports")
def host_port_taken(ns):
    template = b.template(b.container(ports=[{"containerPort": 80, "hostPort": 80}]), **p.add_nodes(ns))
    p.run(ns, b.job(template, "first", parallelism=1))
    unscheduled(ns, b.job(template, "train"))


@expect("waiting", "placement", "scale-up", "0->1")
def a_node_is_on_its_way(ns):
    unscheduled(ns, p.job(spec={"nodeSelector": {"pool": "from-zero"}}))
    said = "pod triggered scale-up: [{from-zero 0->1 (max: 4)}]"
    p.add_event(ns, p.pods_of(ns, "train")[0], "TriggeredScaleUp", said, "cluster-autoscaler")


@expect("blocked", "placement", "scheduler-silent", '"volcanoe"')
def no_such_scheduler(ns):
    ns.create(p.job(spec={"schedulerName": "volcanoe"}))
    ns.pods(1)


@expect("blocked", "placement", "pod-group", "does not exist")
def no_such_pod_group(ns):
    labels = {"labels": {"scheduling.x-k8s.io/pod-group": "gone"}}
    ns.create(b.job(b.sized(cpu=1, metadata=labels, spec={"schedulerName": "coscheduling"}), "train"))
    ns.pods(1)


@expect("blocked", "placement", "scheduling-gate", "example.com/approval")
def gated(ns):
    ns.create(p.job(spec={"schedulingGates": [{"name": "example.com/approval"}]}))
    ns.pods(1)


@expect("blocked", "startup", "image-pull", "manifest unknown \\x1b[2J")
def no_such_image(ns):
    state = {"waiting": {"reason": "ImagePullBackOff", "message": "manifest unknown\n\x1b[2J"}}
    p.set_status(ns, p.placed(ns, p.job())[0], "Pending", state)


@expect("blocked", "startup", "missing-config", '"token"', tenant=("container-error", '"token" not found'))
def no_such_secret(ns):
    main = b.container(envFrom=[{"secretRef": {"name": "token"}}])
    state = {"waiting": {"reason": "CreateContainerConfigError", "message": 'secret "token" not found'}}
    p.set_status(ns, p.placed(ns, b.job(b.template(main), "train", parallelism=1))[0], "Pending", state)


@expect("blocked", "startup", "mount-failed", "access denied")
def cannot_mount(ns):
    [pod] = p.placed(ns, p.job())
    p.set_status(ns, pod, "Pending", {"waiting": {"reason": "ContainerCreating"}})
    p.add_event(ns, pod, "FailedMount", "mount.nfs: access denied by server")


@expect("blocked", "startup", "crash", "status 3")
def crashing(ns):
    [pod] = p.placed(ns, p.job(spec={"restartPolicy": "OnFailure"}))
    p.set_status(ns, pod, "Running", {"waiting": {"reason": "CrashLoopBackOff"}}, p.ended(3, "Error"))


@expect("blocked", "startup", "out-of-memory", "64Mi")
def killed_at_start(ns):
    [pod] = p.placed(ns, p.job(memory="64Mi"))
    ns.api.merge(ns.path(p.job()), {"spec": {"backoffLimit": 100}})
    p.set_status(ns, pod, "Failed", p.ended(137, "OOMKilled"))
    # Its successor is being started.
    successor = eventually(lambda: [e for e in p.pods_of(ns, "train") if e["status"]["phase"] == "Pending"])
    eventually(lambda: "nodeName" in ns.get(successor[0] | {"apiVersion": "v1", "kind": "Pod"})["spec"])
    p.set_status(ns, successor[0], "Pending", {"waiting": {"reason": "ContainerCreating"}})


@expect("waiting", "startup", "starting", "Pulling image")
def pulling(ns):
    [pod] = p.placed(ns, p.job())
    p.set_status(ns, pod, "Pending", {"waiting": {"reason": "ContainerCreating"}})
    p.add_event(ns, pod, "Pulling", 'Pulling image "example.com/app:1"')


@expect("blocked", "admission", "missing-reference", "ServiceAccount", target="cronjob/test")
def a_cron_jobs_run_is_stuck(ns):
    ns.create(b.cron_job(b.sized(cpu=1, spec={"serviceAccountName": "trainer"})))
    ns.kubectl("create", "job", "run", "--from=cronjob/test")
    p.until_event(ns, "FailedCreate")


@expect("blocked", "admission", "pod-refused", '"trainer" not found', target="deploy/test")
def a_deployments_pods_are_refused(ns):
    refused(ns, b.deployment(b.sized(cpu=1, spec={"serviceAccountName": "trainer"})))


def add_default_volcano_queue(api):
    queue = b.manifest("scheduling.volcano.sh/v1beta1", "Queue", {}, "default")
    api.request("POST", collection(queue["apiVersion"], "queues"), queue)
