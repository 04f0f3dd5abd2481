"""The queue gate through the installed chart, with the CRDs installed after muster and before it."""

import json
import time

import pytest

from tests.cluster.test_gates import said
from tests.support import builders as b
from tests.support import queues as q
from tests.support.commands import muster
from tests.support.kube import Namespace, eventually
from webhook.fields import name_of
from webhook.sandbox import crds
from webhook.settings import DEFAULTS

ON_KAI = q.labelled(
    b.job(b.sized(gpu=3, spec={"schedulerName": "kai-scheduler"})), {"kai.scheduler/queue": "vision"}
)
ON_VOLCANO = b.job(
    b.sized(
        gpu=3,
        metadata={"annotations": {"scheduling.volcano.sh/queue-name": "research"}},
        spec={"schedulerName": "volcano"},
    )
)
QUEUES = [
    q.flavor(nodeLabels={"zone": "nowhere"}),
    q.cluster_queue(q.group(any={"gpu": 4}), cohortName="research"),
    q.kueue("Cohort", "research", resourceGroups=[q.group(any={"gpu": 4})]),
    q.local_queue(),
    q.volcano_queue(capability={b.GPU: "2"}),
    q.kai_queue(gpu={"limit": 2}),
]


@pytest.fixture
def queue_crds(operator_crds):
    groups = ("kueue.x-k8s.io", "scheduling.volcano.sh", "scheduling.run.ai")
    found = crds.with_stand_ins(operator_crds["more"], DEFAULTS)
    return [crd for crd in found if name_of(crd).endswith(groups)]


def assert_the_gate_holds(ns):
    cases = [
        (q.held(q.gpu_job(12)), False, 'at most 8 (4 of its own and 4 borrowed from cohort "research")'),
        (q.gpu_job(12), True, "Kueue has not suspended it"),
        (q.held(q.gpu_job(nodeSelector={"zone": "here"})), False, "[queue-mismatch]"),
        (q.queued(q.gpu_job(), "trainig"), True, 'did you mean "training"'),
        (q.held(q.gpu_job(8)), True, "with Kueue's flavor"),
        (ON_VOLCANO, False, 'Volcano Queue "research" can give at most 2'),
        (ON_KAI, False, 'KAI Queue "vision" can give at most 2'),
    ]
    for obj, is_admitted, words in cases:
        eventually(lambda obj=obj, words=words: words in said(ns, obj)[1])
        assert said(ns, obj)[0] == is_admitted, words


def test_the_queue_gate_through_the_chart(bare, install, queue_crds, tmp_path):
    release, ns = install(), Namespace(bare)
    [replica] = release.start()
    eventually(lambda: "[no-node-fits]" in said(ns, b.job(b.sized(gpu=99)))[1])
    for obj in (q.gpu_job(12), ON_VOLCANO, ON_KAI):
        assert said(ns, obj) == (True, "")
    # Each source has been tried several times by then.
    time.sleep(5)
    about_queues = [line for line in replica.log.read_text().splitlines() if "queues" in line]
    assert len(about_queues) == 4, about_queues

    crds.install(bare, queue_crds)
    eventually(lambda: "there is no LocalQueue" in said(ns, q.gpu_job())[1])
    ns.apply({"apiVersion": "v1", "kind": "List", "items": QUEUES})
    assert_the_gate_holds(ns)
    assert "forbidden" not in replica.log.read_text()

    env, job = {"KUBECONFIG": str(bare.kubeconfig)}, json.dumps(q.gpu_job(12)).encode()
    (tmp_path / "cluster.yaml").write_bytes(muster("snapshot", env=env)[1])
    for source in (["--cluster"], ["--whole-cluster", tmp_path / "cluster.yaml"]):
        shown = muster("explain", *source, "-", "-n", ns.name, stdin=job, env=env)[1].decode()
        assert "ClusterQueue shared, flavor any  nvidia.com/gpu  [####################]  12 of 8" in shown


def test_with_the_crds_there_first_and_kueues_own_update(bare, install, queue_crds):
    if not bare.api.find("/apis/kueue.x-k8s.io"):
        crds.install(bare, queue_crds)
    ns = Namespace(bare)
    ns.apply({"apiVersion": "v1", "kind": "List", "items": QUEUES})
    ns.create(q.queued(b.job(b.sized(gpu=1), "waiting", parallelism=1, suspend=True)))
    install().start()
    assert_the_gate_holds(ns)

    grown = ["patch", "job", "waiting", "--dry-run=server", "--patch", '{"spec": {"parallelism": 9}}']
    assert "[gang-over-queue]" in ns.run(*grown).stderr and ns.run(*grown).returncode
    ns.kubectl(
        *grown,
        "--as=system:serviceaccount:kueue-system:kueue-controller-manager",
        "--as-group=system:masters",
    )
    by_another = ns.run(*grown, "--as=system:serviceaccount:ci:my-kueue-bot", "--as-group=system:masters")
    assert "[gang-over-queue]" in by_another.stderr and by_another.returncode
