"""`muster when` on recorded clusters. In `gpus-fragmented` two nodes each have one GPU of four free."""

import json
from datetime import datetime

import pytest
from click.testing import CliRunner

from tests.support import builders as b
from tests.support.recordings import Recorded
from webhook.cli import main
from webhook.cluster import dry_run
from webhook.faults.fault import Gate
from webhook.when.dry_run.reply import Reply
from webhook.when.prospects import Prospect
from webhook.why.passage import Passage, Starts

TERM = {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "a"}}}
REQUIRED = {"requiredDuringSchedulingIgnoredDuringExecution": [TERM]}
NODE = b.node("a", {"cpu": "32", "memory": "64Gi", "pods": "110", b.GPU: "5"})
CLEANED_IN_TIME = {"cleanPodPolicy": "All", "activeDeadlineSeconds": 600}


@pytest.fixture
def when(tmp_path):
    def ask(recorded, *objects):
        path = tmp_path / "jobs.yaml"
        path.write_text("\n---\n".join(map(json.dumps, objects)))
        status, output = recorded.run("when", "-n", "research", "-o", "json", str(path))
        answers = json.loads(output)
        assert status == any(each["starts"] == "never" for each in answers)
        return answers

    return ask


def job(pods=1, gpus=1, name="new", metadata=None, **spec):
    return b.job(b.sized(cpu=1, gpu=gpus, metadata=metadata, spec=spec), name, parallelism=pods)


def with_nobody_waiting(name):
    recorded = Recorded(name)
    recorded.remove(recorded.one("Job", "train"), *recorded.all("Pod", "train"))
    return recorded


def briefly(answers):
    return [(each["starts"], each["gate"], each["largestNow"]) for each in answers]


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        (job(2), ("now", None, 2)),
        (job(3), ("later", "placement", 2)),
        (job(1, 2), ("later", "placement", 0)),
        (job(1, 5), ("never", "placement", 0)),
        (b.annotated(job(9), gang="true"), ("never", "placement", 2)),
        (job(serviceAccountName="absent"), ("never", "admission", 0)),
        (b.job(b.sized(gpu=1), suspend=True), ("never", "queue", 0)),
        (
            b.kubeflow("PyTorchJob", {"Master": (1, b.sized(cpu=1)), "Worker": (3, b.sized(gpu=1))}),
            ("later", "placement", 2),
        ),
    ],
)
def test_what_is_free_decides(when, obj, expected):
    assert briefly(when(Recorded("gpus-fragmented"), obj)) == [expected]


def test_each_takes_its_room_from_the_next(when):
    answers = when(with_nobody_waiting("gpus-fragmented"), job(name="a"), job(2, name="b"), job(name="c"))
    assert briefly(answers) == [("now", None, 2), ("later", "placement", 1), ("later", "placement", 0)]
    assert [(each["ahead"], each["by"]) for each in answers] == [(0, None), (0, None), (1, None)]


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ({"affinity": {"podAffinity": REQUIRED}}, "affinity"),
        (
            {"topologySpreadConstraints": [TERM | {"maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}]},
            "spread",
        ),
        ({"schedulerName": "mine"}, 'scheduler "mine"'),
        ({"schedulingGates": [{"name": "example.com/approval"}]}, "example.com/approval"),
        (
            {
                "volumes": [
                    {
                        "name": "a",
                        "ephemeral": {"volumeClaimTemplate": {"spec": {"storageClassName": "disk"}}},
                    }
                ]
            },
            "volume",
        ),
    ],
)
def test_what_is_not_modelled_is_not_promised(when, spec, reason):
    storage = {"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "disk"}}
    [answer] = when(Recorded("gpus-fragmented"), storage | {"provisioner": "example.com"}, job(**spec))
    assert (answer["starts"], answer["largestNow"], reason in answer["message"]) == ("unknown", 0, True)


@pytest.mark.parametrize(("label", "starts"), [("a", "unknown"), ("b", "now")])
def test_another_pod_may_keep_it_away(when, label, starts):
    recorded = Recorded("gpus-fragmented")
    recorded.one("Pod", "sweep-a")["spec"]["affinity"] = {"podAntiAffinity": REQUIRED}
    assert when(recorded, job(metadata={"labels": {"app": label}}))[0]["starts"] == starts


@pytest.mark.parametrize(("policy", "starts"), [("PreemptLowerPriority", "now"), ("Never", "later")])
def test_it_says_whom_it_would_preempt(when, policy, starts):
    recorded = Recorded("behind-running-job")
    urgent = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "urgent"}}
    recorded.objects.append(urgent | {"value": 10, "preemptionPolicy": policy})
    [answer] = when(recorded, job(1, 4, priorityClassName="urgent"))
    assert (answer["starts"], answer["ahead"], "Job research/pretrain" in answer["message"]) == (
        starts,
        0,
        True,
    )
    assert ("preempt" in answer["message"]) == (starts == "now")


def test_the_latest_start_is_the_holders_deadline_and_grace_and_why_gives_the_same(when):
    recorded = Recorded("behind-running-job")
    started = datetime.fromisoformat(recorded.one("Job", "pretrain")["status"]["startTime"]).timestamp()
    why = json.loads(recorded.run("why", "job/train", "-n", "research", "-o", "json")[1])
    assert datetime.fromisoformat(why["by"]).timestamp() == started + 2 * 3600 + 30
    # The job that waits already may go first, and has no limit.
    assert [(each["by"], each["ahead"]) for each in when(recorded, job(1, 4))] == [(None, 1)]
    recorded.remove(recorded.one("Job", "train"), recorded.one("Pod", "train"))
    assert when(recorded, job(1, 4))[0]["by"] == why["by"]


def test_a_pods_own_deadline_is_no_limit_on_its_job(when):
    recorded = with_nobody_waiting("behind-running-job")
    del recorded.one("Job", "pretrain")["spec"]["activeDeadlineSeconds"]
    recorded.one("Pod", "pretrain")["spec"]["activeDeadlineSeconds"] = 7200
    assert [(each["starts"], each["by"]) for each in when(recorded, job(1, 4))] == [("later", None)]


def test_room_that_a_service_holds_never_comes_free(when):
    recorded = with_nobody_waiting("gang-behind-deployment")
    [answer] = when(recorded, b.annotated(job(2, 4), gang="true"))
    assert (answer["starts"], answer["largestNow"], "chatbot" in answer["message"]) == ("never", 1, True)


def test_it_names_another_pool_that_has_room(when):
    recorded = with_nobody_waiting("gang-behind-deployment")
    taken = recorded.one("Pod", "chatbot")["spec"]["nodeName"]
    for node in recorded.all("Node"):
        node["metadata"]["labels"]["pool"] = "h100" if node["metadata"]["name"] == taken else "a100"
    assert (
        "starts now: on pool=a100" in when(recorded, job(1, 4, nodeSelector={"pool": "h100"}))[0]["message"]
    )


def test_a_toleration_that_only_some_clusters_add_is_not_counted_on(when):
    recorded = Recorded("gpus-fragmented")
    for node in recorded.all("Node"):
        node["spec"]["taints"] = [{"key": b.GPU, "value": "present", "effect": "NoSchedule"}]
    own = [{"key": b.GPU, "operator": "Exists"}]
    assert [when(recorded, each)[0]["starts"] for each in (job(), job(tolerations=own))] == ["unknown", "now"]


@pytest.mark.parametrize(("pods", "expected"), [(1, ("now", None, 1)), (2, ("later", "admission", 1))])
def test_a_quota_in_use(when, pods, expected):
    recorded, figures = with_nobody_waiting("gpus-fragmented"), {f"requests.{b.GPU}": "7"}
    status = {"hard": figures, "used": {f"requests.{b.GPU}": "6"}}
    recorded.objects.append(b.with_metadata(b.quota(figures), namespace="research") | {"status": status})
    assert briefly(when(recorded, b.annotated(job(pods), gang="true"))) == [expected]


def test_the_stage_that_does_the_work_decides(when):
    stages = b.job_set(b.replicated("fetch", b.sized(cpu=1)), b.replicated("train", b.sized(gpu=1), 3))
    stages["spec"]["replicatedJobs"][1]["dependsOn"] = [{"name": "fetch", "status": "Complete"}]
    assert briefly(when(Recorded("gpus-fragmented"), stages)) == [("later", "placement", 2)]
    fetch, train = stages["spec"]["replicatedJobs"]
    fetch["template"]["spec"]["template"]["spec"]["schedulerName"], train["replicas"] = "mine", 2
    assert briefly(when(Recorded("gpus-fragmented"), stages)) == [("unknown", "placement", 0)]


def test_a_cron_job_starts_nothing_and_takes_no_room(when):
    answers = when(with_nobody_waiting("gpus-fragmented"), b.cron_job(b.sized(gpu=1)), job(2))
    assert briefly(answers) == [("unknown", "spec", 0), ("now", None, 2)]
    assert answers[0]["message"].endswith("One that it made now would start")


ON_THE_HOST = b.sized(gpu=1, spec={"hostNetwork": True, "dnsPolicy": "ClusterFirstWithHostNet"})
ON_ONE_ADDRESS = b.container(ports=[{"containerPort": 80, "hostPort": 80, "hostIP": "127.0.0.1"}])
IN_A_QUEUE = {"kueue.x-k8s.io/queue-name": "gpus"}


@pytest.mark.parametrize(
    ("obj", "starts", "reason"),
    [
        (b.kubeflow("PyTorchJob", {"Master": (1, ON_THE_HOST)}), "unknown", "ports that its operator adds"),
        (b.job(ON_THE_HOST), "now", "room"),
        (b.job(b.template(ON_ONE_ADDRESS)), "unknown", "host ports"),
        (job(schedulerName="volcano"), "unknown", 'scheduler "volcano"'),
        (b.with_metadata(b.job(b.sized(), suspend=True), labels=IN_A_QUEUE), "unknown", "suspended"),
        (b.job(b.sized(), managedBy="example.com/other"), "unknown", "managedBy"),
        (b.with_metadata(job(), namespace="reserch"), "never", 'no namespace "reserch"'),
        (b.deployment(b.sized(cpu=1, spec={"serviceAccountName": "absent"})), "never", '"absent"'),
        (b.deployment(b.sized(cpu=1)), "now", "room"),
        (job(terminationGracePeriodSeconds="5"), "unknown", "wrong type"),
        (b.deployment(b.sized(cpu=1, spec={"nodeSelector": {"pool": ["a"]}})), "never", "pool"),
        (b.manifest("v1", "Pod", {}), "unknown", "no container"),
        (job(2**31 - 1), "later", "2,147,483,647 pods need"),
    ],
)
def test_room_is_not_all_that_it_needs(when, obj, starts, reason):
    [answer] = when(Recorded("gpus-fragmented"), obj)
    assert (answer["starts"], reason in answer["message"]) == (starts, True), answer


def in_files(*objects):
    stream = "\n---\n".join(map(json.dumps, [NODE, b.priority_class("urgent", 10), *objects]))
    return json.loads(CliRunner().invoke(main, ["when", "--whole-cluster", "-o", "json", "-"], stream).stdout)


def running(name, gpus, **spec):
    return b.pod(b.sized(gpu=gpus, spec={"nodeName": "a", "restartPolicy": "Never", **spec}), name)


def test_a_victim_that_need_not_go_is_put_back():
    holders = running("small", 1, priority=0), running("large", 4, priority=1)
    [answer] = in_files(*holders, job(1, 4, priorityClassName="urgent"))
    assert answer["message"].endswith("most likely Pod default/large")


def test_each_role_has_its_own_victims():
    roles = {
        role: (1, b.sized(cpu=cpu, gpu=2, spec={"priorityClassName": "urgent"}))
        for role, cpu in (("Master", 1), ("Worker", 2))
    }
    [answer] = in_files(running("one", 2), running("two", 3), b.kubeflow("PyTorchJob", roles))
    assert answer["message"].endswith("most likely Pod default/two and Pod default/one")


@pytest.mark.parametrize(
    ("holder", "has_a_time"),
    [
        (b.job(b.sized(gpu=5), activeDeadlineSeconds=600), True),
        (b.job(b.sized(gpu=5), activeDeadlineSeconds=2**62), True),
        (b.kubeflow("PyTorchJob", {"Master": (1, b.sized(gpu=5))}, runPolicy=CLEANED_IN_TIME), False),
        (b.kubeflow("PyTorchJob", {"Master": (1, b.sized(gpu=5))}, runPolicy=1), False),
    ],
)
def test_only_a_deadline_that_is_enforced_gives_a_time(holder, has_a_time):
    answer = in_files(holder, job(1, 4))[1]
    assert (answer["starts"], bool(answer["by"])) == ("later", has_a_time)


@pytest.mark.parametrize(("seconds", "has_a_time"), [(600, False), (7200, True)])
def test_its_own_deadline_runs_while_it_waits(seconds, has_a_time):
    holder = b.job(b.sized(gpu=5), "holder", activeDeadlineSeconds=3600)
    answer = in_files(holder, b.job(b.sized(gpu=1), activeDeadlineSeconds=seconds))[1]
    assert (bool(answer["by"]), "own activeDeadlineSeconds" in answer["message"]) == (
        has_a_time,
        not has_a_time,
    )


def test_one_that_waits_for_the_same_quota_may_go_first():
    holder = b.job(b.sized(gpu=2), "holder", activeDeadlineSeconds=3600)
    answers = in_files(b.quota({f"requests.{b.GPU}": "2"}), holder, job(1, 2, "a"), job(1, 2, "b"))
    assert [(bool(each["by"]), each["ahead"]) for each in answers] == [(False, 0), (True, 0), (False, 1)]


@pytest.mark.parametrize("is_refused", [False, True])
def test_so_may_a_stored_job_that_the_quota_has_refused(when, is_refused):
    recorded, figures = Recorded("behind-running-job"), {f"requests.{b.GPU}": "4"}
    recorded.remove(recorded.one("Pod", "train"))
    quota = b.with_metadata(b.quota(figures), namespace="research")
    recorded.objects.append(quota | {"status": {"hard": figures, "used": figures}})
    uid = recorded.one("Job", "train")["metadata"]["uid"]
    event = next(each for each in recorded.all("Event") if each["involvedObject"].get("uid") == uid)
    event["message"] = "exceeded quota: quota, requested: pods=1" if is_refused else ""
    [answer] = when(recorded, job(1, 4))
    assert (answer["gate"], answer["ahead"], answer["by"] is None) == ("admission", is_refused, is_refused)


def test_each_counts_against_a_quota_of_its_kind():
    answers = in_files(b.quota({"count/jobs.batch": "1"}), job(name="a"), job(name="b"))
    assert briefly(answers) == [("now", None, 5), ("never", "admission", 0)]


def test_a_quota_that_a_tenant_sees_full_outweighs_the_webhooks_older_figures(monkeypatch):
    full = Passage(Starts.LATER, Gate.ADMISSION, "the quota has 0 of 4 left")
    unseen = Prospect(Passage(Starts.UNKNOWN, Gate.PLACEMENT), saw_the_nodes=False, held=full)
    monkeypatch.setattr(dry_run, "ask", lambda *_: Reply(Passage(Starts.NOW, Gate.PLACEMENT), 4))
    assert dry_run.completed(unseen, None, job(), "research", is_first=True)[:2] == (full, 0)
