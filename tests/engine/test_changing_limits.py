"""A limit denies only if it will stay as it is."""

import json
from hashlib import md5

import pytest

from tests.support import builders as b
from tests.support import queues as q
from tests.support.commands import findings
from tests.support.faults import harm
from tests.support.paths import ROOT, objects_of
from webhook.catalog import SOURCES
from webhook.catalog.snapshot import Snapshot, trimmed

GPUS = f"requests.{b.GPU}"
JOB = b.job(b.sized(gpu=4))
TOOLS = {
    "helm": lambda name, kind: {
        "annotations": {"meta.helm.sh/release-name": "train", "meta.helm.sh/release-namespace": name},
        "labels": {"app.kubernetes.io/instance": "train"},
    },
    "argo cd": lambda name, kind: {"annotations": {"argocd.argoproj.io/tracking-id": f"{name}:/{kind}:a/b"}},
    "argo cd 2": lambda name, kind: {"labels": {"app.kubernetes.io/instance": name}},
    "applyset": lambda name, kind: {"labels": {"applyset.kubernetes.io/part-of": f"applyset-{name}-v1"}},
    "flux": lambda name, kind: {"labels": {"kustomize.toolkit.fluxcd.io/name": name}},
}


def of(release, obj, tool="helm"):
    marks = TOOLS[tool](release, obj["kind"])
    return b.with_metadata(obj, **{key: obj["metadata"].get(key, {}) | value for key, value in marks.items()})


def as_snapshot(objects):
    sources = {(source.api_versions[0], source.kind): source for source in SOURCES}
    return [trimmed(sources[obj["apiVersion"], obj["kind"]], obj) for obj in objects]


@pytest.mark.parametrize("tool", TOOLS)
def test_each_tools_marks(tool):
    quota = of("ours", b.quota({GPUS: 2}), tool)
    assert q.verdict(of("ours", JOB, tool), [quota]) == ["warn pod-over-quota"]
    for other in (JOB, of("theirs", JOB, tool)):
        assert q.verdict(other, [quota]) == ["deny pod-over-quota"]


def kueue_queue(name="shared", gpus=2, **spec):
    return q.cluster_queue(q.group(any={"gpu": gpus}), name=name, **spec)


def on(scheduler, **metadata):
    return b.job(b.sized(gpu=4, metadata=metadata, spec={"schedulerName": scheduler}))


KUEUE = [q.flavor(), q.local_queue()]
IN_COHORT = [*KUEUE, kueue_queue(cohortName="ml"), q.kueue("Cohort", "ml", parentName="all")]
ON_KAI = on("kai-scheduler", labels={"kai.scheduler/queue": "vision"})
ON_VOLCANO = on("volcano", annotations={"scheduling.volcano.sh/queue-name": "research"})
# The job, the object in its way, the rest of the cluster, and the rule.
LIMITS = {
    "quota": (
        b.annotated(b.job(b.sized(gpu=1), parallelism=4), gang="true"),
        b.quota({GPUS: 2}),
        [],
        "gang-over-quota",
    ),
    "max": (JOB, b.limit_range(max={b.GPU: 2}), [], "limit-range"),
    "default": (
        b.job(b.template(b.container(requests={"cpu": "4"}))),
        b.limit_range(default={"cpu": 1}),
        [],
        "limit-range",
    ),
    "ClusterQueue": (q.queued(JOB), kueue_queue(), KUEUE, "gang-over-queue"),
    "selector": (q.queued(JOB), kueue_queue(gpus=4, namespaceSelector=None), KUEUE, "queue-mismatch"),
    "lender": (q.queued(JOB), kueue_queue("lender", 1, cohortName="all"), IN_COHORT, "gang-over-queue"),
    "cohort": (q.queued(JOB), q.kueue("Cohort", "all"), IN_COHORT, "gang-over-queue"),
    "Volcano": (ON_VOLCANO, q.volcano_queue(capability={b.GPU: 2}), [], "gang-over-queue"),
    "KAI's parent": (
        ON_KAI,
        q.kai_queue("all", gpu={"limit": 2}),
        [q.kai_queue(parent="all")],
        "gang-over-queue",
    ),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_release_can_raise_its_own_limit(name):
    job, limit, rest, rule = LIMITS[name]
    cluster = [*rest, of("ours", limit)]
    for seen in (cluster, as_snapshot(cluster)):
        assert q.verdict(of("ours", job), seen) == [f"warn {rule}"]
    assert q.verdict(of("ours", job), [*rest, limit]) == [f"deny {rule}"]
    assert "Applying again will work once that limit is raised" in q.words(job, cluster)


@pytest.mark.parametrize(
    ("job", "cluster"),
    [
        (JOB, [of("ours", b.quota({GPUS: 2})), b.quota({GPUS: 3}, "other")]),
        (q.queued(JOB), [*IN_COHORT, of("ours", kueue_queue("far", cohortName="elsewhere"))]),
        (q.queued(JOB), [q.flavor(), kueue_queue(), of("ours", q.local_queue())]),
        (
            ON_KAI,
            [of("ours", q.kai_queue(parent="all", gpu={"limit": 2})), q.kai_queue("all", gpu={"limit": 3})],
        ),
    ],
)
def test_it_cannot_raise_anothers(job, cluster):
    assert any(each.startswith("deny") for each in q.verdict(of("ours", job), cluster))


def test_a_snapshot_has_no_other_annotation():
    quota = b.with_metadata(b.quota({}), annotations={"token": "secret"}, labels={"team": "a"})
    assert as_snapshot([quota])[0]["metadata"] == {"name": "quota"}


def checked(objects, *flags, as_list=False):
    text = json.dumps(objects) if as_list else "\n---\n".join(map(json.dumps, objects))
    found = findings(*flags, "-", stdin=text)
    return [(each["severity"], each["rule"], each["message"]) for each in found]


SMALL, LARGE = b.quota({GPUS: 2}), b.quota({GPUS: 8})
RENDERED = {"app.kubernetes.io/managed-by": "Helm"}


@pytest.mark.parametrize("as_list", [False, True])
@pytest.mark.parametrize(
    ("objects", "rule", "says"),
    [
        ([JOB, LARGE], "pod-over-quota", "If this file raises that limit, put it first"),
        ([SMALL, JOB, LARGE], "pod-over-quota", 'needs 4 nvidia.com/gpu, but ResourceQuota "quota" allows 2'),
        ([JOB, b.limit_range(max={b.GPU: 8})], "limit-range", 'before LimitRange "test"'),
        ([*KUEUE, q.queued(JOB), kueue_queue(gpus=8)], "gang-over-queue", 'before ClusterQueue "shared"'),
        ([ON_KAI, q.kai_queue()], "gang-over-queue", 'before Queue "vision"'),
    ],
)
def test_check_warns_of_a_file_that_raises_a_limit_too_late(objects, rule, says, as_list):
    [(severity, found_rule, message)] = checked(objects, as_list=as_list)
    assert (severity, found_rule, says in message) == ("warn", rule, True)


def test_check_warns_of_a_new_lender_that_comes_too_late():
    objects = [*IN_COHORT, q.queued(JOB), kueue_queue("lender", cohortName="all")]
    [(severity, _, message)] = checked(objects, "--whole-cluster")
    assert (severity, '"lender"' in message, "at most 2" in message) == ("warn", True, True)


@pytest.mark.parametrize(
    ("objects", "flags"),
    [
        ([SMALL, LARGE, JOB], []),
        ([b.quota({GPUS: 4}), JOB, LARGE], []),
        ([JOB, LARGE], ["--whole-cluster"]),
        ([JOB, b.quota({"services": 1})], []),
        ([JOB, b.with_metadata(LARGE, namespace="other")], []),
        ([q.labelled(JOB, RENDERED), q.labelled(LARGE, RENDERED)], []),
        (objects_of(ROOT / "tests/harms/quota-raised-later.yaml"), []),
    ],
)
def test_check_says_nothing_where_the_order_does_no_harm(objects, flags):
    assert checked(objects, *flags) == []


def test_check_goes_by_a_snapshot(tmp_path):
    for hard, found in ((2, 1), (4, 0)):
        stored = b.with_metadata(b.quota({GPUS: hard}), namespace="default")
        (tmp_path / "cluster.json").write_text(json.dumps([Snapshot().header(), stored]))
        assert len(checked([JOB, LARGE], tmp_path / "cluster.json")) == found


def test_capsules_ceiling_is_the_tenants():
    cluster, job = harm("capsule-quota")
    for seen in (cluster, as_snapshot(cluster)):
        assert [q.verdict(each, seen) for each in (job, b.job(b.sized(gpu=16)))] == [[], []]
        assert q.verdict(b.job(b.sized(gpu=17)), seen) == ["deny pod-over-quota"]


def test_capsule_hashes_a_long_name():
    name = "example.com/a-device-with-a-long-name"
    key = "quota.capsule.clastix.io/hard-" + md5(f"requests.{name}".replace("/", "_").encode()).hexdigest()
    quota = b.with_metadata(b.quota({f"requests.{name}": 0}), annotations={key: "2"})
    assert [q.verdict(b.job(b.sized(**{name: n})), [quota]) for n in (2, 3)] == [[], ["deny pod-over-quota"]]


@pytest.mark.parametrize(
    ("metadata", "severity"),
    [
        ({"labels": {"projectcapsule.dev/global-resource-quota": "gpus"}}, "warn"),
        ({"labels": {"projectcapsule.dev/pool": "gpus"}}, "warn"),
        ({"name": "gke-resource-quotas"}, "warn"),
        # With the scope Namespace, a tenant's quota stays as it is.
        ({"labels": {"projectcapsule.dev/tenant": "vision"}}, "deny"),
    ],
)
def test_other_quotas_that_move(metadata, severity):
    assert q.verdict(JOB, as_snapshot([b.with_metadata(SMALL, **metadata)])) == [f"{severity} pod-over-quota"]


@pytest.mark.parametrize("named", [{}, {"queue": "default"}])
def test_volcano_takes_the_namespaces_queue_for_the_default(named):
    (namespace, *queues), job = harm("volcano-namespace-queue")
    job["spec"] |= named
    [warning] = q.judged(job, as_snapshot([namespace, *queues]))
    assert (warning.severity, 'may move it to "research"' in warning.message) == ("warn", True)
    small = q.volcano_queue(capability={b.GPU: 3})
    [denial] = q.judged(job, [namespace, *queues, small])
    assert (denial.severity, '"research" can give at most 3' in denial.message) == ("deny", True)
    roomy = q.volcano_queue("default", capability={b.GPU: 4})
    assert q.verdict(job, [namespace, *queues, roomy]) == []
    assert q.verdict(job, [namespace, roomy, small]) == ["warn gang-over-queue"]
    assert q.verdict(job, [b.namespace("default"), *queues]) == ["deny gang-over-queue"]
    assert q.verdict(job, queues, view={}) == ["warn gang-over-queue"]


def test_a_queue_that_the_job_names_outranks_the_namespaces():
    cluster, job = harm("volcano-namespace-queue")
    job["spec"]["queue"] = "other"
    assert q.verdict(job, [*cluster, q.volcano_queue("other", capability={b.GPU: 3})]) == [
        "deny gang-over-queue"
    ]
