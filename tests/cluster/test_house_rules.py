"""House rules through the chart, on a real API server with the operators' CRDs."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import builders as b
from tests.support import house as h
from tests.support.chart import events_of_muster
from tests.support.commands import muster
from tests.support.kube import Namespace, eventually, token_config
from tests.support.other_webhook import other_webhook
from webhook.cluster.api import ApiError, connect
from webhook.sandbox import crds
from webhook.settings import DEFAULTS

RULE = "big-jobs-queue"
BIG = b.job(h.EIGHT, parallelism=4, suspend=True)
BY_NAMESPACE = {"id": "frozen", "when": '"frozen" in namespaceObject.metadata.annotations', "message": "No."}


def refusal(ns, obj, api=None):
    try:
        (api or ns.api).request("POST", ns.collection(obj), obj, {"dryRun": "All"})
    except ApiError as error:
        return str(error)
    return ""


def exception(ns, name, days):
    until = str(datetime.now(UTC).date() + timedelta(days))
    return {"rule": RULE, "namespace": ns.name, "name": name, "until": until, "reason": "Paper deadline"}


@pytest.fixture(scope="module")
def with_crds(bare, operator_crds):
    crds.install(bare, crds.with_stand_ins(operator_crds["current"] + operator_crds["more"], DEFAULTS))


def test_a_site_writes_a_rule_once(bare, with_crds, install, tmp_path):
    ns, frozen = Namespace(bare), Namespace(bare)
    bare.api.merge(
        f"/api/v1/namespaces/{frozen.name}", {"metadata": {"annotations": {"frozen": "", "other": "x"}}}
    )
    bare.api.request("POST", "/apis/trainer.kubeflow.org/v1alpha1/clustertrainingruntimes", h.RUNTIMES[0])
    granted = [exception(ns, "ended", -1), exception(ns, "soon", 1), exception(ns, "llama-*", 30)]
    config = {"houseRules": [h.BIG_JOBS, BY_NAMESPACE], "exceptions": granted}
    release = install({"config": config, "watch": {"enabled": True}})
    release.start()
    eventually(lambda: RULE in refusal(ns, BIG) and "[frozen]" in refusal(frozen, b.job(h.EIGHT)))

    for kind, big in h.of_every_kind(4).items():
        assert f"[{RULE}]" in refusal(ns, big), kind
        assert refusal(ns, h.of_every_kind(1)[kind]) == "", kind

    _no_account_makes_up_an_owner(ns)
    _it_judges_what_the_last_webhook_leaves(ns, tmp_path)
    assert "its exception ended" in ns.denial(b.with_metadata(BIG, name="ended"))
    ns.apply(b.with_metadata(BIG, name="llama-1"))
    assert "Paper deadline" in ns.warnings[0]

    # The scale subresource goes past the webhook.
    ns.create(h.with_spec(b.deployment(h.EIGHT, name="server"), replicas=1))
    ns.kubectl("scale", "deployment/server", "--replicas=3")
    _the_commands_agree(ns, frozen, tmp_path)
    release.start_watcher()
    eventually(lambda: "BreaksRule" in dict(events_of_muster(ns, "server")))

    release.upgrade({"config": {"houseRules": [h.BIG_JOBS | {"when": "job.max.gpu > 16"}]}})
    new_pod = release.run(release.pod_spec(), "--host=127.0.0.1", "--port=0")
    eventually(lambda: "did you mean job.max.gpus?" in new_pod.log.read_text())
    assert f"[{RULE}]" in refusal(ns, BIG)


def _no_account_makes_up_an_owner(ns):
    ns.kubectl("create", "role", "maker", "--verb=create", "--resource=jobs,pods")
    ns.kubectl("create", "rolebinding", "maker", "--role=maker", f"--serviceaccount={ns.name}:default")
    api = connect(str(token_config(ns.plane, ns.name, "default")), None)
    for obj in (
        b.owned_by(BIG, "batch/v1", "CronJob"),
        b.owned_by(h.of_every_kind(4)["Pod"], "batch/v1", "Job"),
    ):
        eventually(lambda obj=obj: f"[{RULE}]" in refusal(ns, obj, api))


def _it_judges_what_the_last_webhook_leaves(ns, tmp_path):
    with other_webhook(ns, tmp_path, ["jobs"], [{"op": "add", "path": "/spec/parallelism", "value": 4}]):
        eventually(lambda: f"[{RULE}]" in refusal(ns, b.job(h.EIGHT, parallelism=1, completions=4)))
    with other_webhook(ns, tmp_path, ["jobs"], [{"op": "add", "path": "/metadata/labels", "value": h.QUEUE}]):
        eventually(lambda: not refusal(ns, BIG))
    eventually(lambda: refusal(ns, BIG))


def _the_commands_agree(ns, frozen, tmp_path):
    def run(*args, stdin=None):
        env = {"KUBECONFIG": str(ns.plane.kubeconfig)}
        return muster(*args, stdin=json.dumps(stdin).encode(), env=env)[:2]

    status, output = run("audit", "-n", ns.name, "-o", "json")
    rows = {
        (row["name"], row.get("state") or row["severity"])
        for row in json.loads(output)
        if row["rule"] == RULE
    }
    listed = {("ended", "ended"), ("soon", "ends soon"), ("llama-*", "in use")}
    assert (status, rows) == (1, {("server", "deny"), ("llama-1", "warn"), *listed})
    [answer] = json.loads(run("when", "-n", ns.name, "-o", "json", "-", stdin=BIG)[1])
    assert answer["starts"] == "never"
    why = json.loads(run("why", "-n", ns.name, "-o", "json", "deployment/server")[1])
    assert [each["rule"] for each in why["houseRules"]] == [RULE]
    assert b"deny [frozen]" in run("check", "--cluster", "-n", frozen.name, "-", stdin=b.job(h.EIGHT))[1]
    snapshot = [json.loads(line) for line in run("snapshot")[1].splitlines() if frozen.name.encode() in line]
    assert [obj["metadata"]["annotations"] for obj in snapshot if obj["kind"] == "Namespace"] == [
        {"frozen": ""}
    ]
    (tmp_path / "cluster.yaml").write_bytes(run("snapshot")[1])
    offline = run("check", "--whole-cluster", tmp_path / "cluster.yaml", "-n", frozen.name, "-", stdin=BIG)[1]
    assert b"deny [frozen]" in offline and b"deny [big-jobs-queue]" in offline
    assert run("probe", "-n", frozen.name)[0] == 0
