"""`muster snapshot`, `--whole-cluster` and `--cluster`, on a real cluster."""

import json
import random

import pytest

from tests.support import builders as b
from tests.support import devices, queues, worlds
from tests.support.commands import muster
from tests.support.kube import Namespace, eventually, resource_of, token_config
from webhook.catalog import SOURCES
from webhook.cluster import discovery
from webhook.cluster.api import collection
from webhook.manifests.cluster import objects_in
from webhook.manifests.inputs import InputFile
from webhook.manifests.reviewer import Reviewer
from webhook.sandbox import crds
from webhook.settings import DEFAULTS
from webhook.view import EMPTY
from webhook.view.native_groups import NATIVE_GROUPS
from webhook.view.volumes import VOLUMES

SECRET = {
    "apiVersion": "v1",
    "kind": "Secret",
    "metadata": {"name": "hub-login"},
    "stringData": {"k": "s3cret"},
}
CONFIG = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "no"}, "data": {"k": "s3cret"}}

PLUGIN = b.manifest(
    "apps/v1",
    "DaemonSet",
    {
        "selector": {"matchLabels": {"app": "plugin"}},
        "template": {
            "metadata": {"labels": {"app": "plugin"}},
            "spec": {
                "runtimeClassName": "nvidia",
                "containers": [b.container(env=[{"name": "K", "value": "s3cret"}])],
            },
        },
    },
    "nvidia-device-plugin",
)

ROLE = {
    "apiVersion": "rbac.authorization.k8s.io/v1",
    "kind": "Role",
    "metadata": {"name": "pods"},
    "rules": [{"apiGroups": ["*"], "resources": ["pods"], "resourceNames": ["one"], "verbs": ["*"]}],
}


def job(account="default", secret="hub-login"):
    main = b.container(envFrom=[{"secretRef": {"name": secret}}, {"configMapRef": {"name": "no"}}])
    return b.job(b.template(main, serviceAccountName=account))


def rules(*args, objects, kubeconfig=None):
    text = "\n---\n".join(map(json.dumps, objects)).encode()
    env = {"KUBECONFIG": str(kubeconfig)} if kubeconfig else {}
    return [
        row["rule"] for row in json.loads(muster("check", "-o", "json", *args, "-", stdin=text, env=env)[1])
    ]


@pytest.fixture
def team(bare):
    ns = Namespace(bare)
    # A client-side apply copies the data into an annotation too.
    for obj in (SECRET, CONFIG):
        ns.apply(obj)
    return ns


def snapshot(kubeconfig, folder, *args):
    status, text, notes = muster("snapshot", *args, env={"KUBECONFIG": str(kubeconfig)})
    assert status == 0, notes
    (folder / "cluster.yaml").write_bytes(text)
    return folder / "cluster.yaml"


def test_a_snapshot_has_no_secret_and_gives_the_clusters_answers(bare, team, tmp_path):
    file = snapshot(bare.kubeconfig, tmp_path)
    assert not any(word in file.read_text() for word in ("s3cret", "czNjcmV0", "managedFields"))
    for how in (("--whole-cluster", file), ("--cluster",)):
        flags = (*how, "-n", team.name)
        assert rules(*flags, objects=[job()], kubeconfig=bare.kubeconfig) == []
        faulty = job("nobody", "absent")
        assert sorted(rules(*flags, objects=[faulty], kubeconfig=bare.kubeconfig)) == [
            "missing-config",
            "missing-reference",
        ]
        # The file's own objects count beside the cluster's, wherever they stand in it.
        own = [b.manifest("v1", "ServiceAccount", None, "nobody"), b.with_metadata(SECRET, name="absent")]
        assert rules(*flags, objects=[faulty, *own, job()], kubeconfig=bare.kubeconfig) == []
    assert rules(file, "-n", team.name, objects=[job("nobody", "absent")]) == []
    assert (
        b"1 of 256"
        in muster("explain", "--whole-cluster", file, "-", stdin=json.dumps(b.job(b.sized(cpu=1))).encode())[
            1
        ]
    )


def test_what_a_tenant_could_not_list_is_not_taken_to_be_absent(bare, team, tmp_path):
    team.kubectl(
        "create", "rolebinding", "view", "--clusterrole=view", f"--serviceaccount={team.name}:default"
    )
    limited = token_config(bare, team.name, "default")
    eventually(
        lambda: (
            "serviceaccounts" not in muster("snapshot", "-n", team.name, env={"KUBECONFIG": str(limited)})[2]
        )
    )
    file = snapshot(limited, tmp_path, "-n", team.name)
    assert rules("--whole-cluster", file, "-n", team.name, objects=[job("nobody", "absent")]) == [
        "missing-reference"
    ]
    assert rules("--whole-cluster", file, "-n", "default", objects=[job("nobody", "absent")]) == []


def test_a_drivers_rights_are_those_that_the_api_server_gives(bare, team, tmp_path):
    driver = b.manifest("sparkoperator.k8s.io/v1beta2", "SparkApplication", {"executor": {"instances": 1}})
    team.apply(PLUGIN)
    team.kubectl("create", "role", "maker", "--verb=create,get,watch", "--resource=pods")
    team.kubectl("create", "rolebinding", "person", "--role=maker", "--user=s3cret@example.com")
    assert rules("--cluster", "-n", team.name, objects=[driver], kubeconfig=bare.kubeconfig) == [
        "missing-rights"
    ]
    team.kubectl("create", "rolebinding", "driver", "--role=maker", f"--serviceaccount={team.name}:default")
    file = snapshot(bare.kubeconfig, tmp_path)
    team.kubectl("delete", "daemonset", "nvidia-device-plugin")
    assert "s3cret" not in file.read_text()
    assert rules("--whole-cluster", file, "-n", team.name, objects=[driver]) == []


_CONTAINERS = {"containers": [b.container("kserve-container", limits={"cpu": "1"})]}
_NAMESPACED = [
    devices.claim_template(devices.ask(2)),
    devices.dra("ResourceClaim", "one", devices.claim_spec(devices.ask())),
    b.manifest(
        "resource.nvidia.com/v1beta1", "ComputeDomain", {"channel": {"resourceClaimTemplate": {"name": "c"}}}
    ),
    b.manifest("serving.kserve.io/v1alpha1", "ServingRuntime", _CONTAINERS),
    queues.local_queue(),
]
QUEUES_AND_DEVICES = [
    *(b.with_metadata(obj, namespace="world-0") for obj in _NAMESPACED),
    devices.device_slice("gpu-1", [devices.gpu()]),
    b.manifest("serving.kserve.io/v1alpha1", "ClusterServingRuntime", _CONTAINERS),
    queues.cluster_queue(queues.group(any={"gpu": 8}), cohortName="research"),
    queues.kueue("Cohort", "research", resourceGroups=[queues.group(any={"gpu": 4})]),
    queues.flavor(nodeLabels={"pool": "a"}, topologyName="racks"),
    queues.kueue("Topology", "racks", levels=[{"nodeLabel": "rack"}]),
    queues.kueue("AdmissionCheck", "away", controllerName="kueue.x-k8s.io/multikueue"),
    queues.kueue("WorkloadPriorityClass", "high"),
    queues.volcano_queue(capability={"cpu": "8"}),
    queues.kai_queue(gpu={"limit": 4}),
]


def untrimmed(plane, source):
    where = source.api_versions[0], source.kind, source.resource
    stored = discovery.objects(plane.api, *where, metadata_only=source.is_metadata_only)
    return {
        (obj["metadata"].get("namespace", ""), obj["metadata"]["name"]): source.keep(obj) for obj in stored
    }


def test_trimming_loses_nothing_that_a_source_keeps(bare, tmp_path):
    crds.install(bare, crds.with_stand_ins([], DEFAULTS))
    chance = random.Random(1)
    pool = {
        "template": {
            "metadata": {"labels": {"a": "on"}},
            "spec": {"requirements": [], "taints": worlds.TAINTS},
        }
    }
    runtime = b.training_runtime(b.replicated("node", b.sized("node", gpu=2), metadata=b.TRAINER), numNodes=2)
    nfs = {
        "accessModes": ["ReadWriteOnce"],
        "capacity": {"storage": "1Gi"},
        "nfs": {"server": "nas", "path": "/"},
    }
    objects = [
        *worlds.cluster_objects(chance, 0),
        *(obj for number in range(12) for obj in worlds.namespace_objects(chance, f"world-{number}", 0)),
        b.manifest("karpenter.sh/v1", "NodePool", pool | {"limits": {"cpu": "8"}}),
        b.manifest("resource.k8s.io/v1", "DeviceClass", {}),
        b.manifest("v1", "PersistentVolume", nfs),
        {
            "apiVersion": "storage.k8s.io/v1",
            "kind": "StorageClass",
            "metadata": {"name": "a"},
            "provisioner": "a",
        },
        *(b.with_metadata(obj, namespace="world-0") for obj in (PLUGIN, ROLE)),
        runtime,
        *QUEUES_AND_DEVICES,
        b.with_metadata(runtime, namespace="world-0") | {"kind": "TrainingRuntime"},
        *(b.with_metadata(obj, namespace="world-0") for obj in (SECRET, CONFIG)),
    ]
    for obj in objects:
        bare.api.request(
            "POST", collection(obj["apiVersion"], resource_of(obj), obj["metadata"].get("namespace", "")), obj
        )
    # A volume may be bound while the snapshot is taken, which then shows it as it was before, or after.
    before = untrimmed(bare, VOLUMES)
    file = InputFile("cluster.yaml", snapshot(bare.kubeconfig, tmp_path).read_text())
    reviewer = Reviewer([(file, objects_in(file))], DEFAULTS, EMPTY, "default", whole_cluster=True)
    assert list(reviewer.review(file)) == []
    # Kubernetes 1.34 has no PodGroups of its own.
    for source in (each for each in SOURCES if each is not NATIVE_GROUPS):
        whole = untrimmed(bare, source)
        # Controllers may have added more since.
        assert reviewer.view.items_of(source), source.kind
        for key, kept in reviewer.view.items_of(source).items():
            assert kept == whole[key] or (source is VOLUMES and kept == before[key]), (source.kind, key)
