"""A gang is written only where it holds at every stage of a job's life. Elsewhere one warning says why."""

import copy
import json

import pytest

from tests.support import builders as b
from tests.support.admitting import admit, figures, outcomes
from tests.support.faults import POD_GROUPS, admit_fault, fault
from webhook import records
from webhook.controller.wanted_groups import group_for

COSCHEDULING = "scheduler-plugins-scheduler"
GROUPS, WIRED = "yunikorn.apache.org/task-groups", "muster.dev/wired"
KAI_MINIMUM = "kai.scheduler/batch-min-member"
HARD = {"annotations": {"volcano.sh/network-topology-highest-tier": "1"}}


def on(scheduler, metadata=None, **spec):
    return b.sized(gpu=1, metadata=metadata, spec={"schedulerName": scheduler, **spec})


def gang(template, **spec):
    return b.annotated(b.job(template, **{"parallelism": 4} | spec), gang="true")


def metadata_in(job_set, index=0):
    return job_set["spec"]["replicatedJobs"][index]["template"]["spec"]["template"].get("metadata", {})


def workload_of(name, index=0):
    return fault(name)[1][index]


def near(key, kind="podAffinity", value="a", selector=None):
    term = {"labelSelector": selector or {"matchLabels": {key: value}}, "topologyKey": "zone"}
    return {kind: {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}


def without_retries(job):
    job["template"]["spec"]["backoffLimit"] = 0
    return job


def remade_on_failure(**roles):
    obj = b.kubeflow("TFJob", {role: (count, on("koord-scheduler")) for role, count in roles.items()})
    obj["spec"]["tfReplicaSpecs"]["Worker"]["restartPolicy"] = "ExitCode"
    return obj


def spread(when):
    return [
        {"labelSelector": {"matchLabels": {"app": "a"}}, "topologyKey": "zone", "whenUnsatisfiable": when}
    ]


APP = {"labels": {"app": "a", "serves": "traffic"}}
STAGED = b.job_set(
    b.replicated("a", on("volcano")), b.replicated("b", on("volcano"), after={"a": "Complete"})
)
IN_ORDER = {"startupPolicy": {"startupPolicyOrder": "InOrder"}}
EXCLUSIVE = {"alpha.jobset.sigs.k8s.io/exclusive-topology": "rack"}
IGNORED_FAILURES = {"backoffLimit": 0, "podFailurePolicy": {"rules": [{"action": "Ignore"}]}}
UNPROTECTED = {
    "KAI's last wave": (workload_of("job-last-wave"), "last of 6 completions"),
    "a retry on KAI": (gang(on("kai-scheduler"), completions=4), "may be retried"),
    "a failure that is ignored": (
        gang(on("kai-scheduler"), completions=4, **IGNORED_FAILURES),
        "may be retried",
    ),
    "Koordinator's last wave": (gang(on("koord-scheduler"), completions=6, backoffLimit=0), "last of 6"),
    "one Job restarted on Koordinator": (
        b.job_set(
            b.replicated("a", on("koord-scheduler"), 2), failurePolicy={"rules": [{"action": "RestartJob"}]}
        ),
        "may be restarted",
    ),
    "one Job retried on Koordinator": (
        b.job_set(b.replicated("a", on("koord-scheduler"), 4)),
        "may be retried",
    ),
    "a worker remade on Koordinator": (remade_on_failure(Worker=4), "may be retried"),
    "a Job that KAI awaits": (
        b.job_set(
            b.replicated("a", on("kai-scheduler")),
            b.replicated("b", on("kai-scheduler"), after={"a": "Ready"}),
        ),
        "Annotate the JobSet",
    ),
    "followers that KAI awaits": (
        b.with_metadata(b.job_set(b.replicated("a", on("kai-scheduler"), 2, 2)), annotations=EXCLUSIVE),
        "Annotate each Job's template",
    ),
    "a LeaderWorkerSet on Koordinator": (b.leader_worker_set(5, on("koord-scheduler")), "only on Volcano"),
    "a CronJob on KAI": (workload_of("cronjob-kai"), "does not read"),
    "its Job": (b.owned_by(gang(on("kai-scheduler")), "batch/v1", "CronJob"), "does not read"),
    "a PaddleJob on KAI": (b.kubeflow("PaddleJob", {"Worker": (2, on("kai-scheduler"))}), "does not know"),
    "stages": (STAGED, "in stages"),
    "a LeaderWorkerSet": (b.leader_worker_set(5, on("volcano")), "gangSchedulingManagement"),
    "Kueue's": (b.with_metadata(gang(on("volcano")), labels={"kueue.x-k8s.io/queue-name": "q"}), "Kueue"),
    "Ray on Coscheduling": (
        b.ray_cluster(on(COSCHEDULING), b.ray_group(on(COSCHEDULING), numOfHosts=1)),
        "label",
    ),
    "two schedulers": (b.job_set(b.replicated("a", on("volcano")), b.replicated("b", on(""))), "different"),
    "Jobs that each need a domain": (
        b.job_set(b.replicated("a", on("volcano", HARD), 2)),
        "one network domain",
    ),
    "two priorities": (
        b.job_set(
            b.replicated("a", on("volcano")), b.replicated("b", on("volcano", priorityClassName="high"))
        ),
        "differ in queue",
    ),
    "placeholders that repel": (workload_of("yunikorn-placeholder-labels", 1), "anti-affinity"),
    "placeholders that are spread": (
        gang(on("yunikorn", APP, topologySpreadConstraints=spread("DoNotSchedule"))),
        "spread",
    ),
    "placeholders with no job-name": (
        gang(on("yunikorn", affinity=near("job-name", value="test"))),
        "cannot have",
    ),
    **{
        f"an application id {fault}": (
            b.ray_cluster(
                on("yunikorn", {"annotations": {"yunikorn.apache.org/app-id": application}}),
                b.ray_group(on("yunikorn"), numOfHosts=1),
            ),
            "no valid label value",
        )
        for fault, application in {
            "with a slash": "a/b",
            "that is long": "a" * 64,
            "with a last dash": "a-",
        }.items()
    },
    "placeholders in no one domain": (
        b.with_metadata(
            b.job_set(b.replicated("a", on("yunikorn"), parallelism=2)),
            annotations=EXCLUSIVE,
        ),
        "exclusive topology",
    ),
}


@pytest.mark.parametrize("offline", [False, True], ids=["webhook", "file"])
@pytest.mark.parametrize("name", UNPROTECTED)
def test_an_unprotected_gang_is_left_as_it_is_with_one_warning(name, offline):
    obj, says = UNPROTECTED[name]
    result = admit(obj, offline=offline, **POD_GROUPS)
    assert (result.object["spec"], outcomes(result)) == (obj["spec"], ["warn gang-wiring"])
    assert says in result.findings[0].message
    assert result.object["metadata"].get("annotations", {}).keys().isdisjoint({WIRED, KAI_MINIMUM})


WIRED_IN_SILENCE = {
    "Coscheduling's last wave": workload_of("job-last-wave", 1),
    "a queue of work on KAI": gang(on("kai-scheduler")),
    "no retry on KAI": gang(on("kai-scheduler"), completions=4, backoffLimit=0),
    "no retry on Koordinator": gang(on("koord-scheduler"), completions=4, backoffLimit=0),
    "no index is retried": gang(on("kai-scheduler"), completions=4, backoffLimitPerIndex=0),
    "no Job is retried": b.gang_of_jobs(without_retries(b.replicated("a", on("koord-scheduler"), 4))),
    "a parameter server outlasts the workers": remade_on_failure(PS=1, Worker=4),
    "affinity to another Job": gang(on("yunikorn", affinity=near("job-name", value="cache"))),
    "one Job in one domain": b.gang_of_jobs(b.replicated("a", on("volcano", HARD), parallelism=2)),
    "anti-affinity to other pods": gang(on("yunikorn", APP, affinity=near("db", "podAntiAffinity"))),
    "a spread that is a wish": gang(on("yunikorn", APP, topologySpreadConstraints=spread("ScheduleAnyway"))),
    "a launcher that gets the operator's scheduler": b.kubeflow(
        "MPIJob", {"Launcher": (1, b.template()), "Worker": (2, on("volcano"))}
    ),
}


@pytest.mark.parametrize("name", WIRED_IN_SILENCE)
def test_near_misses_are_wired(name):
    result = admit(WIRED_IN_SILENCE[name], **POD_GROUPS)
    assert (WIRED in result.object["metadata"]["annotations"], result.findings) == (True, [])


OTHERS_GANGS = {
    "the author's gang per Job": workload_of("jobset-volcano-own-gangs"),
    "Kubernetes' own": gang(on("volcano"), scheduling={"schedulingPolicy": {"gang": {}}}),
    "a group of Kubernetes' own": gang(on("volcano", schedulingGroup={"podGroupName": "mine"})),
    "the author's minimum on KAI": b.with_metadata(
        b.job(on("kai-scheduler"), parallelism=4, completions=6),
        annotations={"muster.dev/gang": "true", KAI_MINIMUM: "2"},
    ),
    "KAI's Jobs in order": b.job_set(
        b.replicated("a", on("kai-scheduler")), b.replicated("b", on("kai-scheduler"), 1, 4), **IN_ORDER
    ),
    "KAI's LeaderWorkerSet": b.leader_worker_set(5, on("kai-scheduler")),
    "an operator's under Kueue": b.with_metadata(
        b.kubeflow("JAXJob", {"Worker": (2, on("volcano"))}), labels={"kueue.x-k8s.io/queue-name": "q"}
    ),
    "Volcano's Job": b.volcano_job(b.task("a", 2, on("volcano"))),
    "a CronJob whose Jobs will be wired": b.annotated(b.cron_job(on("volcano"), parallelism=2), gang="true"),
    "one pod": b.leader_worker_set(1, on("volcano")),
    "no scheduler and no late pod": b.kubeflow("JAXJob", {"Worker": (2, b.template())}),
}


@pytest.mark.parametrize("name", OTHERS_GANGS)
def test_a_gang_that_needs_nothing_of_us_is_left_in_silence(name):
    result = admit(OTHERS_GANGS[name], **POD_GROUPS)
    assert (result.object["spec"], result.findings) == (OTHERS_GANGS[name]["spec"], [])
    assert WIRED not in result.object["metadata"]["annotations"]


@pytest.mark.parametrize(("policy", "found"), [({"volcano": {}}, []), (None, ["warn gang-wiring"])])
def test_a_train_job_needs_its_runtimes_policy(policy, found):
    runtime = b.training_runtime(b.replicated("node", on("volcano"), metadata=b.TRAINER), numNodes=2)
    runtime["spec"]["podGroupPolicy"] = policy
    assert outcomes(admit(b.train_job(), cluster=[runtime])) == found


def patch_of_node(job):
    jobs = {"replicatedJobs": [{"name": "node", "template": job}]}
    return {"runtimePatches": [{"manager": "me", "trainingRuntimeSpec": {"template": {"spec": jobs}}}]}


NAMED_GROUP = {"metadata": {"annotations": {"scheduling.k8s.io/group-name": "mine"}}}


@pytest.mark.parametrize(
    "changes",
    [
        {"podTemplateOverrides": [{"targetJobs": [{"name": "node"}], **NAMED_GROUP}]},
        patch_of_node({"spec": {"template": NAMED_GROUP}}),
        patch_of_node({"metadata": {"annotations": {"scheduling.volcano.sh/group-min-member": "2"}}}),
    ],
)
def test_a_train_job_may_bring_its_own_gang(changes):
    runtime = b.training_runtime(b.replicated("node", on("volcano"), metadata=b.TRAINER), numNodes=2)
    obj = b.train_job()
    obj["spec"] |= changes
    assert outcomes(admit(obj, cluster=[runtime])) == []


@pytest.mark.parametrize(("groups", "found"), [("ab", []), ("aa", ["warn gang-over-quota"])])
def test_jobs_in_groups_of_their_own_may_run_in_waves(groups, found):
    jobs = [
        b.replicated(
            f"job{index}", on("volcano", {"annotations": {"scheduling.k8s.io/group-name": group}}), 1, 4
        )
        for index, group in enumerate(groups)
    ]
    assert outcomes(admit(b.job_set(*jobs), cluster=[b.quota({f"requests.{b.GPU}": 4})])) == found


def test_followers_are_late_pods():
    result = admit(b.annotated(workload_of("jobset-exclusive-topology"), gang="true"), **POD_GROUPS)
    assert (figures(result.object), group_for(result.object).members) == ((2, {b.GPU: "8"}), 2)
    assert ["holds only 2 of the 8 pods" in finding.message for finding in result.findings] == [True]


@pytest.mark.parametrize(
    ("by_selector", "members"), [({}, 5), ({"alpha.jobset.sigs.k8s.io/node-selector": "true"}, 11)]
)
def test_exclusive_topology_on_one_job_and_by_selector(by_selector, members):
    exclusive = {"annotations": {"alpha.jobset.sigs.k8s.io/exclusive-topology": "rack"} | by_selector}
    jobs = b.replicated("a", on("volcano"), 2, 4, metadata=exclusive), b.replicated("b", on("volcano"), 1, 3)
    assert group_for(admit(b.gang_of_jobs(*jobs), **POD_GROUPS).object).members == members


def test_a_job_that_starts_later_stays_out_of_koordinators_gang():
    jobs = b.replicated("a", on("koord-scheduler"), 2), b.replicated("b", on("koord-scheduler"))
    result = admit(b.gang_of_jobs(*map(without_retries, jobs), **IN_ORDER))
    assert metadata_in(result.object)["annotations"]["gang.scheduling.koordinator.sh/min-available"] == "2"
    assert (metadata_in(result.object, 1), outcomes(result)) == ({}, ["warn gang-wiring"])


def resumed(scheduler, **status):
    stored = admit(gang(on(scheduler), completions=4, backoffLimit=0, suspend=True)).object | {
        "status": status
    }
    return admit(stored | {"spec": stored["spec"] | {"suspend": False}}, stored)


def test_a_job_resumed_after_some_pods_have_finished():
    minimums = [
        resumed("kai-scheduler", succeeded=n).object["metadata"]["annotations"][KAI_MINIMUM] for n in (0, 1)
    ]
    assert minimums == ["4", "1"]
    assert [outcomes(resumed("koord-scheduler", succeeded=n)) for n in (0, 1)] == [[], ["warn gang-wiring"]]


def test_a_waiting_launcher_is_left_out_whichever_scheduler_the_operator_sets():
    [result] = admit_fault("operator-sets-scheduler")
    assert (result.object["spec"]["runPolicy"], result.findings) == (
        {"schedulingPolicy": {"minAvailable": 4}},
        [],
    )


def task_groups(metadata):
    return json.loads(metadata["annotations"][GROUPS])


def test_placeholders_get_the_labels_that_their_affinity_selects_and_no_other():
    job_set = b.annotated(workload_of("yunikorn-placeholder-labels"), gang="true")
    [group] = task_groups(metadata_in(admit(job_set).object))
    assert (group["labels"], "affinity" in group) == ({"app": "train"}, True)
    stored = admit(gang(on("yunikorn", APP, affinity=near("app")))).object
    assert task_groups(stored["spec"]["template"]["metadata"])[0]["labels"] == {"app": "a"}


@pytest.mark.parametrize(
    "expression", [{"operator": "NotIn", "values": ["a"]}, {"operator": "DoesNotExist"}], ids=str
)
def test_placeholders_are_not_repelled_for_lacking_a_label_that_their_pods_have(expression):
    apart = near("", "podAntiAffinity", selector={"matchExpressions": [{"key": "app", **expression}]})
    stored = admit(gang(on("yunikorn", APP, affinity=apart))).object
    assert task_groups(stored["spec"]["template"]["metadata"])[0]["labels"] == {"app": "a"}


def test_no_room_is_kept_for_a_job_that_may_run_after_the_others():
    jobs = b.replicated("a", on("yunikorn"), 1, 4), b.replicated("b", on("yunikorn"), 1, 4)
    result = admit(b.gang_of_jobs(*jobs, **IN_ORDER), cluster=[b.quota({f"requests.{b.GPU}": 8})])
    assert [group["name"] for group in task_groups(metadata_in(result.object))] == ["a"]
    assert ["holds only 4 of the 8 pods" in finding.message for finding in result.findings] == [True]


def test_a_guessed_collector_is_not_asked_of_volcanos_queue():
    pod = b.sized("pytorch", cpu=4, spec={"schedulerName": "volcano"})
    job = b.kubeflow("PyTorchJob", {"Master": (1, pod), "Worker": (1, pod)})
    stored = admit(b.owned_by(job, "kubeflow.org/v1beta1", "Trial")).object
    policy = stored["spec"]["runPolicy"]["schedulingPolicy"]["minResources"]
    assert (policy["cpu"], "ephemeral-storage" in policy) == ("8", False)


def test_a_trials_placeholder_has_room_for_the_collector():
    [result] = admit_fault("katib-trial-yunikorn")
    groups = task_groups(result.object["spec"]["pytorchReplicaSpecs"]["Master"]["template"]["metadata"])
    assert [group["minResource"] for group in groups] == [
        {"cpu": "2050m", "memory": "1034Mi", "ephemeral-storage": "500Mi"},
        {"cpu": "2", "memory": "1Gi"},
    ]


@pytest.mark.parametrize(("gpus", "is_wired"), [(4, False), (7, False), (8, True)])
def test_placeholders_need_the_quota_a_second_time(gpus, is_wired):
    job_set = b.annotated(workload_of("yunikorn-quota-twice"), gang="true")
    result = admit(job_set, cluster=[b.quota({f"requests.{b.GPU}": gpus})])
    assert (bool(metadata_in(result.object)), outcomes(result)) == (
        is_wired,
        [] if is_wired else ["warn gang-wiring"],
    )


@pytest.mark.parametrize(
    ("edited", "found"),
    [
        (b.sized(gpu=2, spec={"schedulerName": "yunikorn"}), ["warn gang-wiring"]),
        (on("yunikorn", nodeSelector={"pool": "b"}), ["warn gang-wiring"]),
        (on("yunikorn", terminationGracePeriodSeconds=5), []),
    ],
)
def test_an_edit_that_outdates_the_task_groups_warns(edited, found):
    stored = admit(b.ray_cluster(on("yunikorn"), b.ray_group(on("yunikorn"), minReplicas=1))).object
    assert outcomes(admit(b.ray_cluster(on("yunikorn"), b.ray_group(edited, minReplicas=1)), stored)) == found


@pytest.mark.parametrize("config", [{"mode": "warn"}, {"rules": {"gang-wiring": "off"}}])
def test_stored_wiring_outlasts_a_change_of_mode(config):
    file = b.gang_of_jobs(b.replicated("a", on("yunikorn"), 2))
    stored = admit(file).object
    result = admit(file, stored, config=config)
    assert (result.object, result.findings) == (stored, [])


def test_our_group_carries_what_volcanos_would():
    pod = {
        "labels": {"volcano.sh/preemptable": "true", "app": "a"},
        "annotations": {
            "scheduling.volcano.sh/queue-name": "research",
            "volcano.sh/network-topology-mode": "Soft",
            "volcano.sh/network-topology-highest-tier": "2",
            "volcano.sh/cooldown-time": "9s",
            "volcano.sh/task-spec": "not carried",
        },
    }
    job = {"annotations": {"volcano.sh/cooldown-time": "1s", "volcano.sh/any": "x", "other": "y"}}
    obj = b.gang_of_jobs(b.replicated("a", on("volcano", pod, priorityClassName="high"), 2, metadata=job))
    assert group_for(admit(obj, **POD_GROUPS).object).carried == (
        {
            "queue": "research",
            "priorityClassName": "high",
            "networkTopology": {"mode": "soft", "highestTierAllowed": 2},
        },
        {"volcano.sh/preemptable": "true"},
        {"volcano.sh/cooldown-time": "9s", "volcano.sh/any": "x"},
    )


def forged(obj, **record):
    record = {"scheduler": "volcano", "gang": "mine", "podGroup": {"queue": "vip"}} | record
    return b.annotated(obj, wired=json.dumps(record))


@pytest.mark.parametrize("config", [{}, {"mode": "warn"}])
def test_a_record_that_we_did_not_write_is_dropped(config):
    plain = b.annotated(b.job(on("volcano")), skip="gang-wiring")
    for stored in (None, plain):
        assert WIRED not in admit(forged(plain), stored, config=config).object["metadata"]["annotations"]
    assert WIRED not in admit(forged(b.job(on("volcano"))), config=config).object["metadata"]["annotations"]


def test_a_record_that_got_past_us_chooses_nothing():
    stored = admit(gang(on("volcano")), **POD_GROUPS).object
    name = records.read_wired(stored).gang
    group = group_for(b.annotated(forged(stored, gang=name), min_member="1"))
    assert (group.name, group.members, group.carried.spec) == (name, 4, {})
    assert group_for(forged(stored, gang="test-0123456789")) is None
    renamed = copy.deepcopy(stored)
    renamed["spec"]["template"]["metadata"]["annotations"]["scheduling.k8s.io/group-name"] = "mine"
    assert group_for(forged(renamed)) is None


def test_a_name_is_not_taken_from_a_record_that_seems_to_be_from_this_request():
    wired = admit(gang(on("volcano")), **POD_GROUPS).object
    record = json.loads(wired["metadata"]["annotations"][WIRED])
    again = admit(forged(wired, **record | {"gang": "mine"}), **POD_GROUPS).object
    assert records.read_wired(again).gang.startswith("test-")
