import http.client
import json
import re
import ssl
from contextlib import ExitStack, closing

import pytest
import yaml

from tests.support import builders as b
from tests.support.admitting import figures, main_resources
from tests.support.chart import CHART, WATCHING, Synced, checkout
from tests.support.commands import call
from tests.support.kube import Namespace, eventually, run_kubectl, token_config
from webhook import records
from webhook.cluster.api import connect
from webhook.cluster.discovery import POD_GROUP_APIS
from webhook.fields import name_of
from webhook.sandbox import crds

MISPLACED = b.job(b.template(resources={"limits": {b.GPU: 1}}))
TINY = b.pod(b.sized(memory="512m"))


def probe(release):
    """The exit status of the test pod's command. With no kubelet, `helm test` itself would wait for ever."""
    hooks = [obj for obj in yaml.safe_load_all(release.helm("get", "hooks", "muster")) if obj]
    listed = json.dumps({"apiVersion": "v1", "kind": "List", "items": hooks})
    applied = run_kubectl(release.ns.plane, "apply", "-f", "-", stdin=listed)
    assert applied.returncode == 0, applied.stderr
    process = release.run(next(obj for obj in hooks if obj["kind"] == "Pod")["spec"], "--wait=2")
    eventually(lambda: not process.is_running())
    return process.terminate()


@pytest.mark.parametrize("version", [3, 4])
def test_install_upgrade_and_uninstall(bare, install, version):
    release, ns = install(version=version), Namespace(bare)
    # The real controller makes the pods, so the restricted profile has accepted them.
    release.ns.pods(2)
    assert probe(release) == 1
    [old] = release.start()
    eventually(lambda: "[tiny-memory]" in ns.denial(TINY))
    assert main_resources(ns.apply(MISPLACED)) == {"limits": {b.GPU: "1"}}
    assert not release.ns.denial(b.job(b.sized(memory="512m")))
    assert probe(release) == 0
    assert "forbidden" not in old.log.read_text()

    bundles, before = release.bundles(), release.ns.get(b.deployment(b.template(), name="muster"))
    release.upgrade({"webhook": {"failurePolicy": "Fail"}, "config": {"rules": {"tiny-memory": "off"}}})
    assert release.bundles() == bundles
    assert "[tiny-memory]" in ns.denial(TINY)
    assert release.ns.get(before)["spec"]["template"] != before["spec"]["template"]
    release.start()
    release.withdraw(old)
    old.kill()
    eventually(lambda: not ns.denial(TINY))
    assert probe(release) == 0

    release.uninstall()
    eventually(lambda: not ns.denial(b.job(b.template(), "after")))


def write_summary(ns):
    with closing(connect(str(token_config(ns.plane, ns.name, "muster-watch")))) as api:
        api.merge(f"/api/v1/namespaces/{ns.name}/configmaps/muster-room", {"data": {"free": "8"}})


@pytest.mark.parametrize("side", ["--server-side=false", "--server-side"])
def test_the_watchers_summary_is_no_drift_and_outlasts_a_sync(bare, tmp_path, side):
    with ExitStack() as stack:
        synced = Synced(Namespace(bare), tmp_path, WATCHING, side)
        stack.callback(synced.uninstall)
        write_summary(synced.ns)
        synced.assert_no_drift()
        synced.upgrade(WATCHING)
        assert synced.ns.kubectl("get", "configmap/muster-room", "--output=jsonpath={.data.free}") == "8"


@pytest.mark.parametrize("version", [3, 4])
def test_reused_values_bring_the_watcher_whose_summary_outlasts_an_upgrade(bare, install, tmp_path, version):
    # Release 0.3.0, which had no watcher.
    release = install(version=version, source=checkout("0026d65", tmp_path))
    home, account = release.ns, f"--as=system:serviceaccount:{release.ns.name}:muster"

    def of_the_release():
        kinds = "deployments,services,serviceaccounts,configmaps,networkpolicies"
        kinds += ",roles,rolebindings,clusterroles,clusterrolebindings"
        return home.kubectl("get", kinds, "-A", "--selector=app.kubernetes.io/name=muster", "--output=name")

    before = of_the_release()
    assert "watch.metricsFrom" in release.helm("upgrade", "muster", CHART, "--reuse-values")
    # The restricted profile has accepted it.
    eventually(lambda: any("muster-watch-" in name_of(pod) for pod in home.items("v1", "pods")))
    write_summary(home)
    release.helm("upgrade", "muster", CHART, "--reuse-values", "--set=config.mode=warn")
    assert home.kubectl("get", "configmap/muster-room", "--output=jsonpath={.data.free}", account) == "8"

    release.helm("upgrade", "muster", CHART, "--reuse-values", "--set=watch.enabled=false")
    assert of_the_release() == before


def test_selected_namespaces_and_a_declared_kind(bare, install):
    crds.install(bare, [crds.stand_in("x.io", ("v1",), "Run", "runs")])
    kind = {
        "group": "x.io",
        "version": "v1",
        "kind": "Run",
        "resource": "runs",
        "podSets": [{"template": "spec.pod"}],
    }
    inside, outside = Namespace(bare, labels={"ml": "yes"}), Namespace(bare)
    install(
        {"config": {"kinds": [kind]}, "webhook": {"namespaceSelector": {"matchLabels": {"ml": "yes"}}}}
    ).start()
    run = b.manifest("x.io/v1", "Run", {"pod": b.sized(cpu=2)})
    eventually(lambda: "annotations" in inside.create(run, dry_run=True)["metadata"])
    assert figures(inside.create(run)) == (1, {"cpu": "2"})
    assert "annotations" not in outside.create(run)["metadata"]


def test_only_the_reconcilers_account_can_write_pod_groups(bare, install):
    group, version = POD_GROUP_APIS["coscheduling"].split("/")
    crds.install(bare, [crds.stand_in(group, (version,), "PodGroup", "podgroups")])
    release, ns = install({"podGroups": {"enabled": True}}), Namespace(bare)
    release.ns.pods(3)
    release.start()
    release.run(release.pod_spec("muster-podgroups"))
    job = b.annotated(
        b.job(b.sized(cpu=1, spec={"schedulerName": "scheduler-plugins-scheduler"})), gang="true"
    )
    eventually(lambda: records.read_wired(ns.create(job, dry_run=True)))
    for count in (2, 3):
        ns.apply(job | {"spec": job["spec"] | {"parallelism": count}})
        eventually(
            lambda n=count: (
                [g["spec"]["minMember"] for g in ns.items(f"{group}/{version}", "podgroups")] == [n]
            )
        )
    account = f"--as=system:serviceaccount:{release.ns.name}:muster"
    for verb, resource in [
        ("create", "podgroups"),
        ("update", "jobs"),
        ("create", "pods"),
        ("get", "secrets"),
    ]:
        assert ns.run("auth", "can-i", verb, resource, account).stdout.strip() == "no"


def test_a_restart_of_the_api_server_only_turns_a_denial_into_a_warning(bare, install):
    """Under the chart's own ServiceAccount, which a starting API server refuses until it has loaded RBAC."""
    free, limited = Namespace(bare, labels={"muster.dev/mode": "off"}), Namespace(bare)
    limited.create(b.quota({"pods": "1"}))
    release = install()
    [pod], path = release.start(), release.paths()[0]
    reviews = [b.review(b.with_metadata(b.job(b.sized(memory="1m")), namespace=free.name))]
    reviews.append(
        b.review(b.with_metadata(b.kubeflow("JAXJob", {"Worker": (2, b.template())}), namespace=limited.name))
    )
    connection = http.client.HTTPSConnection(*pod.address, context=ssl._create_unverified_context())
    verdicts = []
    warned, denied = ((None, {severity: "gang-over-quota"}) for severity in ("warn", "deny"))

    def states():
        answers = [json.loads(call(connection, path, r)[1])["response"] for r in reviews]
        verdicts.append(tuple(answer.get("auditAnnotations") for answer in answers))
        assert call(connection, "/mutate?timeout=5s", reviews[0])[0] == 429
        return set(
            re.findall(
                rb'source="(?:namespaces|resourcequotas)",state="(\w+)"', call(connection, "/metrics")[1]
            )
        )

    with closing(connection):
        bare.processes["kube-apiserver"].kill()
        eventually(lambda: states() == {b"stale"})
        bare.start_api_server()
        eventually(lambda: states() == {b"current"} and verdicts[-1] == denied)
    assert warned in verdicts
    assert all(verdict in (warned, denied) for verdict in verdicts)
