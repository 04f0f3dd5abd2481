"""What a rule can say, and the mistakes that are caught when the settings are read."""

import subprocess
import sys

import pytest
import yaml

from tests.support import builders as b
from tests.support import house as h
from tests.support import more_kinds as m
from tests.support.commands import findings
from tests.support.house import EIGHT, HEAD, QUEUE
from tests.support.paths import ROOT
from webhook import settings

EXAMPLES = sorted((ROOT / "examples/house-rules").glob("*/"))


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_each_example_passes_one_job_and_fails_the_other(folder):
    config = "--config", folder / "settings.yaml"
    assert findings(*config, folder / "passes.yaml") == []
    [found] = findings(*config, folder / "fails.yaml")
    assert (found["rule"], found["severity"]) == (folder.name, "deny")


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_no_example_fails_on_any_kind(folder):
    config = yaml.safe_load((folder / "settings.yaml").read_text())
    assert [h.submit(obj, config).failures for obj in h.of_every_kind(4).values()] == [[]] * len(
        h.of_every_kind(4)
    )


@pytest.mark.parametrize(
    "when",
    [
        "job.max.cpu > 16 && job.max.cpu == 18 && job.max.cpu < 18.5",
        "job.roles.exists(r, r.cpu / r.gpus > 2 && r.cpu > 0.5 * r.gpus + 1 && r.cpu * 2 - 1 == 8)",
        "job.max.gpus % 8 == 0 && job.max.gpus in [4, 8] && job.max.pods / job.max.gpus == 0.5",
        "job.max.memory * 1000000000 * 1000000000 > 1e27",
        'job.labels.?team.orValue("none") == "none" && !has(job.labels.team) && !("team" in job.labels)',
        'job.kind == "Job" && job.name.matches("^te") && object.spec.parallelism == 4 // a comment',
        "namespaceObject.metadata.name == object.metadata.namespace && job.annotations == {}",
    ],
)
def test_numbers_and_maps_work_as_a_person_writes_them(when):
    assert h.holds(when, b.job(b.sized(gpu=2, cpu="4500m", memory="1Gi"), parallelism=4))


def test_an_unbounded_job_overflows_nothing():
    group = b.ray_group(b.sized(memory="64Ti"), maxReplicas=2**31 - 1, numOfHosts=2**31 - 1)
    assert h.holds("job.max.memory * 1024 > 1e22", b.ray_cluster(HEAD, group, enableInTreeAutoscaling=True))


@pytest.mark.parametrize(
    ("when", "says"),
    [
        ("job.max.gpus >", "line 1, column 15: Syntax error"),
        ("true &&\n  jobb.kind == 'Job'", "line 2, column 7: there is no variable or function jobb.kind"),
        ("job.queu == ''", "did you mean job.queue?"),
        ("job.max.gpu > 1", "did you mean job.max.gpus?"),
        ("job.min.mem > 1", "job.min.mem"),
        ("job.roles.exists(r, r.gpu > 0)", "column 22: a role has no gpu"),
        ("job.max.gpus", "not true or false"),
        ("job.name", "gives a string"),
        ("job.queue == 5", "no matching overload"),
        ('job.max.gpus > 16 && job.max.memory > "4Gi"', "No matching overloads"),
        ('job.name.matches("(")', "invalid regular expression"),
        ('job.max.memory > quantity("4GB")', "4GB is not a quantity"),
    ],
)
def test_a_mistake_is_told_with_the_rule_and_the_place(when, says):
    with pytest.raises(settings.SettingsError, match=r"^houseRules\[0\] \(house\): when: ") as error:
        settings.parse(h.rule(when))
    assert says in str(error.value)


def test_a_name_that_is_bound_twice_or_quoted_is_no_mistake():
    settings.parse(h.rule('job.roles.exists(r, r.name == "r.x") || object.l.exists(r, r.gpu > 0)'))


EXCEPTION = {"rule": "big-jobs-queue", "namespace": "default", "until": "2027-02-01", "reason": "Paper"}


@pytest.mark.parametrize(
    ("config", "says"),
    [
        ({"houseRules": [h.BIG_JOBS] * 2}, "houseRules[1] (big-jobs-queue): that id is taken"),
        *(
            ({"houseRules": [h.BIG_JOBS | {"id": taken}]}, "is taken")
            for taken in ("gpu-name", "too-large", "no-pods")
        ),
        ({"houseRules": [h.BIG_JOBS | {"id": "Big, jobs"}]}, "is not an id"),
        ({"houseRules": [{"id": "a", "when": "true"}]}, "houseRules[0] (a).message: expected text"),
        ({"houseRules": [h.BIG_JOBS | {"when": True}]}, "(big-jobs-queue).when: expected text"),
        ({"houseRules": ["true"]}, "houseRules[0]: expected a map"),
        (h.CONFIG | {"rules": {"big-job-queue": "warn"}}, "did you mean big-jobs-queue?"),
        *(
            (
                h.CONFIG | {"exceptions": [{k: v for k, v in EXCEPTION.items() if k != key}]},
                f"exceptions[0].{key}",
            )
            for key in EXCEPTION
        ),
        (h.CONFIG | {"exceptions": [EXCEPTION | {"until": "2027-02-30"}]}, "is not a day"),
        (h.CONFIG | {"exceptions": [EXCEPTION | {"reason": " "}]}, "reason"),
        (h.CONFIG | {"exceptions": [EXCEPTION | {"namespace": "*"}]}, "is not the name of a namespace"),
        ({"exceptions": [EXCEPTION]}, 'there is no rule "big-jobs-queue"'),
    ],
)
def test_a_mistake_around_a_rule(config, says):
    with pytest.raises(settings.SettingsError) as error:
        settings.parse(config)
    assert says in str(error.value)


def test_a_site_with_no_rules_does_not_load_cel():
    code = "import sys; from webhook import engine, settings; settings.parse({'mode': 'warn'}); "
    code += "sys.exit('cel_expr_python' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def labelled(obj, labels):
    return b.with_metadata(obj, labels=labels)


def on(scheduler, section=None, key=None):
    metadata = {section: {key: "research"}} if key else None
    return b.sized(gpu=8, metadata=metadata, spec={"schedulerName": scheduler} if scheduler else None)


def pytorch(template=EIGHT, **run_policy):
    return b.kubeflow("PyTorchJob", {"Worker": (2, template)}, runPolicy=run_policy)


ON_VOLCANO = "annotations", "scheduling.volcano.sh/queue-name"
IN_A_QUEUE = [
    labelled(b.job(EIGHT), QUEUE),
    b.cron_job(EIGHT, {"labels": QUEUE}),
    b.volcano_job(b.task("a", 1, EIGHT), queue="research"),
    pytorch(schedulingPolicy={"queue": "research"}),
    labelled(b.ray_cluster(HEAD), {"volcano.sh/queue-name": "research"}),
    b.job(on("volcano", *ON_VOLCANO)),
    b.job(on("kai-scheduler", "labels", "kai.scheduler/queue")),
    labelled(b.job(on("kai-scheduler")), {"kai.scheduler/queue": "research"}),
    b.job(on("yunikorn", "annotations", "yunikorn.apache.org/queue")),
    m.spark(batchScheduler="yunikorn", batchSchedulerOptions={"queue": "research"}),
    m.workflow(m.step(), podMetadata={"labels": QUEUE}),
    labelled(b.ray_cluster(HEAD), {"yunikorn.apache.org/queue": "research"}),
    labelled(b.ray_cluster(HEAD), {"kai.scheduler/queue": "research"}),
]
IN_NONE = [
    b.with_metadata(b.job(EIGHT), annotations=QUEUE),
    labelled(b.cron_job(EIGHT), QUEUE),
    b.volcano_job(b.task("a", 1, EIGHT), queue="default"),
    b.job(on("", *ON_VOLCANO)),
    b.job(on("", "labels", "kai.scheduler/queue")),
    b.job(on("kai-scheduler")),
]


@pytest.mark.parametrize(
    ("obj", "name"), [*((e, "research") for e in IN_A_QUEUE), *((e, "") for e in IN_NONE)]
)
def test_the_queue_counts_only_where_it_is_read(obj, name):
    assert h.holds(f'job.queue == "{name}"', obj)


LIMITED = b.replicated("a", EIGHT)
LIMITED["template"]["spec"]["activeDeadlineSeconds"] = 60
MOST_SECONDS = {"kueue.x-k8s.io/max-exec-time-seconds": "30"}


@pytest.mark.parametrize(
    ("obj", "seconds"),
    [
        (b.pod(b.template(activeDeadlineSeconds=60)), 60),
        (b.job(EIGHT, activeDeadlineSeconds=60), 60),
        (b.cron_job(EIGHT, activeDeadlineSeconds=60), 60),
        (h.sweep(b.job(EIGHT, activeDeadlineSeconds=60), 2), 60),
        (pytorch(activeDeadlineSeconds=60), 60),
        (b.ray_job(HEAD, activeDeadlineSeconds=60), 60),
        (h.with_spec(b.train_job(), activeDeadlineSeconds=60), 60),
        (m.workflow(m.step(), kind="CronWorkflow", activeDeadlineSeconds=60), 60),
        (m.app_wrapper(b.job(EIGHT, activeDeadlineSeconds=60), pytorch(activeDeadlineSeconds=90)), 90),
        (b.job_set(LIMITED), 60),
        (m.workflow(m.step(activeDeadlineSeconds="600")), 600),
        (m.workflow(m.step(), templateDefaults={"timeout": "1h30m"}), 5400),
        (labelled(b.job(EIGHT, activeDeadlineSeconds=60), QUEUE | MOST_SECONDS), 30),
        (labelled(b.job(EIGHT), MOST_SECONDS), 0),
        (b.job_set(LIMITED, b.replicated("b", EIGHT)), 0),
        (b.ray_cluster(b.template(activeDeadlineSeconds=60)), 0),
    ],
)
def test_the_time_limit(obj, seconds):
    assert h.holds(f"job.timeLimit == {seconds}", obj)


HIGH, LOW = (b.template(priorityClassName=name) for name in ("high", "low"))


@pytest.mark.parametrize(
    "obj",
    [
        b.job(HIGH),
        b.ray_cluster(LOW, b.ray_group(HIGH)),
        labelled(b.job(LOW), QUEUE | {"kueue.x-k8s.io/priority-class": "high"}),
        labelled(b.job(HIGH), QUEUE | {"kueue.x-k8s.io/priority-class": "low"}),
        labelled(b.ray_cluster(HEAD), {"ray.io/priority-class-name": "high"}),
        b.volcano_job(b.task("a", 1, EIGHT), priorityClassName="high"),
        pytorch(schedulingPolicy={"priorityClass": "high"}),
        m.workflow(m.step(), podPriorityClassName="high"),
        m.workflow(m.step(), templateDefaults={"priorityClassName": "high"}),
    ],
)
def test_a_priority_class_anywhere_in_it_is_seen(obj):
    assert h.holds('job.priorityClass == "high"', obj)
    assert not h.holds('job.priorityClass == ""', obj)


def test_a_placeholder_is_no_proof_and_no_way_round():
    step = m.step(priorityClassName="{{workflow.parameters.class}}")
    step["container"]["image"] = "{{workflow.parameters.image}}"
    untagged = 'job.roles.exists(r, r.spec.containers.exists(c, !c.image.contains(":")))'
    for when in ('job.priorityClass == "high"', untagged):
        assert h.outcome(h.submit(m.workflow(step), h.rule(when))) == "warn"
    assert h.holds("job.roles.exists(r, size(r.spec.containers) == 1)", m.workflow(step))


def test_a_namespaces_labels_are_no_proof_unless_it_is_in_view():
    when = (
        'namespaceObject.metadata.labels["tier"] == "a" && namespaceObject.metadata.annotations["b/c"] == "d"'
    )
    namespace = b.with_metadata(b.namespace("default", tier="a"), annotations={"b/c": "d"})
    assert h.holds(when, b.job(EIGHT), cluster=[namespace])
    for unseen in (when, '!("tier" in namespaceObject.metadata.labels)'):
        assert h.outcome(h.submit(b.job(EIGHT), h.rule(unseen))) == "warn"
