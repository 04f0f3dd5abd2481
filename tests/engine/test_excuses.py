"""Jobs that could run, and that the checks of whole pods must not refuse."""

import json

import pytest

from tests.support import builders as b
from tests.support.admitting import admit, outcomes
from webhook.catalog import SOURCES
from webhook.catalog.snapshot import trimmed
from webhook.faults import suggestions
from webhook.view import EMPTY
from webhook.view.namespaces import NAMESPACES
from webhook.view.source import Knowledge
from webhook.view.sources import view_of
from webhook.view.training_runtimes import CLUSTER_TRAINING_RUNTIMES
from webhook.view.volumes import CLAIMS

WHOLE = {"knowledge": dict.fromkeys(SOURCES, Knowledge.COMPLETE)}
FOUR_GPUS = [b.quota({f"requests.{b.GPU}": "4"})]
EIGHT = b.sized(gpu=8)
QUEUED = {"kueue.x-k8s.io/queue-name": "team"}


def pod_range(**item):
    return b.manifest("v1", "LimitRange", {"limits": [{"type": "Pod", **item}]}, "pods")


def test_kueue_may_take_back_the_label_that_excused_a_mount():
    def job(labels):
        main = b.container(volumeMounts=[{"name": "shared-data", "mountPath": "/data"}])
        return b.kubeflow("PyTorchJob", {"Worker": (2, b.template(main, metadata={"labels": labels}))})

    assert outcomes(admit(job({}), job({"kueue.x-k8s.io/podset": "worker"}))) == ["warn invalid-template"]


@pytest.mark.parametrize(
    ("obj", "cluster", "expected"),
    [
        (b.job(EIGHT), FOUR_GPUS, ["deny pod-over-quota"]),
        (b.job(EIGHT, managedBy="kubernetes.io/job-controller"), FOUR_GPUS, ["deny pod-over-quota"]),
        (b.job(EIGHT, managedBy="example.com/dispatcher"), FOUR_GPUS, []),
        (b.cron_job(EIGHT, metadata={"labels": QUEUED}), FOUR_GPUS, ["warn pod-over-quota"]),
        (b.job(EIGHT) | {"status": {"conditions": [{"type": "Complete", "status": "True"}]}}, FOUR_GPUS, []),
        (
            b.job_set(
                b.replicated("main", b.template()),
                b.replicated("extra", EIGHT),
                successPolicy={"operator": "All", "targetReplicatedJobs": ["main"]},
            ),
            FOUR_GPUS,
            ["warn pod-over-quota"],
        ),
        (
            b.experiment(b.job(b.sized(memory="${trialParameters.m}"))),
            [b.limit_range(max={"memory": "64Gi"}), b.quota({"limits.memory": "32Gi"})],
            [],
        ),
        (
            b.experiment(b.job(b.sized(**{"ephemeral-storage": "1Gi"}))),
            [b.quota({"limits.ephemeral-storage": "4Gi"})],
            ["warn pod-over-quota"],
        ),
        (
            b.job(b.template()),
            [
                b.with_metadata(b.limit_range(default={"cpu": "8"}), name="a"),
                b.limit_range(default={"cpu": "1"}),
                b.quota({"limits.cpu": "4"}),
            ],
            ["warn pod-over-quota"],
        ),
        (b.job(b.sized(cpu="50m")), [pod_range(min={"cpu": "100m"})], ["deny limit-range"]),
        *(
            (
                b.job(b.sized(cpu="50m", metadata={"annotations": {switch: "true"}})),
                [pod_range(min={"cpu": "100m"})],
                [f"{severity} limit-range"],
            )
            for switch, severity in {
                "sidecar.istio.io/inject": "warn",
                "dapr.io/enabled": "warn",
                "gke-gcsfuse/volumes": "warn",
                "example.com/enabled": "deny",
            }.items()
        ),
        (
            b.experiment(b.job(b.template(nodeSelector={"gpu": "${trialParameters.g}"})), collector="None"),
            [b.node("a", {"cpu": "1"})],
            [],
        ),
    ],
)
def test_only_proof_denies(obj, cluster, expected):
    assert outcomes(admit(obj, cluster=cluster, view=WHOLE, offline=True)) == expected


@pytest.mark.parametrize(
    ("obj", "cluster", "whole", "in_files"),
    [
        (b.job(b.template()), [pod_range(max={"cpu": "64"})], ["deny limit-range"], ["warn limit-range"]),
        (b.job(b.template(nodeName="b")), [b.node("a", {"cpu": "1"})], ["warn no-node-fits"], []),
    ],
)
def test_files_may_lack_what_would_cure_it(obj, cluster, whole, in_files):
    assert outcomes(admit(obj, cluster=cluster, view=WHOLE)) == whole
    assert outcomes(admit(obj, cluster=cluster)) == in_files


def test_a_files_object_keeps_what_applying_it_would_not_remove():
    def claim(**spec):
        return b.manifest("v1", "PersistentVolumeClaim", spec, "data")

    stored = view_of([claim(volumeName="nfs"), b.namespace("team", a="b")], EMPTY)
    view = view_of([claim(), b.namespace("team", c="d")], stored, merge=True)
    assert (view[CLAIMS]["default", "data"].volume, view[NAMESPACES]["team"]) == ("nfs", {"a": "b", "c": "d"})


def test_a_snapshot_has_no_credential_of_a_runtime():
    volumes = [
        {"name": "oss", "csi": {"driver": "oss", "volumeAttributes": {"akSecret": "long-s3cret"}}},
        {"name": "data", "persistentVolumeClaim": {"claimName": "corpus"}},
    ]
    main = b.container("node", env=[{"name": "KEY", "value": "long-s3cret"}])
    template = b.template(main, metadata={"annotations": {"wandb/api-key": "long-s3cret"}}, volumes=volumes)
    text = json.dumps(trimmed(CLUSTER_TRAINING_RUNTIMES, b.training_runtime(b.replicated("node", template))))
    assert ("s3cret" in text, "corpus" in text, '"csi"' in text) == (False, True, True)


def test_hundreds_of_missing_claims_get_only_a_few_suggestions(monkeypatch):
    compared = []
    monkeypatch.setattr(suggestions, "_most_alike", lambda name, existing: compared.append(name))
    volumes = [{"name": f"v{n}", "persistentVolumeClaim": {"claimName": f"data-{n}"}} for n in range(300)]
    result = admit(b.job(b.template(volumes=volumes)), view=WHOLE)
    assert (len(result.findings), len(set(compared))) == (300, 3)
