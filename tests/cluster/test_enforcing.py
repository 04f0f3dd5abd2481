"""What an operator leans on between `warn` and `enforce`, through the chart."""

import json
import os
import pty
import re
import subprocess
from contextlib import suppress
from string import Template
from urllib.parse import urlencode
from urllib.request import urlopen

from click.testing import CliRunner

from tests.support import builders as b
from tests.support import planting
from tests.support.chart import CHART, WATCHING, helm, render
from tests.support.commands import muster
from tests.support.kube import Namespace, eventually, token_config
from tests.support.paths import MUSTER, ROOT
from webhook.cli import main
from webhook.sandbox import binaries
from webhook.sandbox.processes import Process, free_ports

TINY = b.job(b.sized(memory="512m"), "tiny", suspend=True)
HALF = b.job(b.sized(memory="512m"), "half", suspend=True, parallelism=2)


def run(kubeconfig, *args, stdin=b""):
    status, output, errors = muster(*args, stdin=stdin, env={"KUBECONFIG": str(kubeconfig)})
    return status, output.decode(), errors


def test_the_notes_and_probe_state_the_mode_and_a_mistyped_label_is_reported(bare, install):
    release, ns = install({"config": {"mode": "warn"}}), Namespace(bare)
    release.start()
    assert "installed in warn mode" in release.helm("get", "notes", "muster")
    assert "Mode: warn." in run(bare.kubeconfig, "probe", "-n", ns.name)[1]
    ns.set_mode("enforce")
    assert "Mode: enforce." in run(bare.kubeconfig, "probe", "-n", ns.name)[1]
    ns.set_mode("off")
    assert "Mode: off" in run(bare.kubeconfig, "probe", "-n", ns.name, "--wait=0")[2]

    ns.label({"muster.dev/mode": "enforced"})
    says = "has the label muster.dev/mode=enforced, which is passed over"
    eventually(lambda: says in ns.run("create", "--dry-run=server", obj=b.job(b.template())).stderr)
    for command in ("probe", "audit"):
        assert run(bare.kubeconfig, command, "-n", ns.name)[2].count(says) == 1


def test_the_runbooks_cure_works_in_a_namespace_labelled_enforce(bare, install):
    release, ns = install(), Namespace(bare, labels={"muster.dev/mode": "enforce"})
    [old] = release.start()
    eventually(lambda: "[tiny-memory]" in ns.denial(TINY))
    release.helm("upgrade", "muster", CHART, "--reuse-values", "--set-string", "config.rules.tiny-memory=off")
    release.start()
    release.withdraw(old)
    old.kill()
    eventually(
        lambda: (
            "annotations"
            in json.loads(ns.run("create", "--dry-run=server", obj=TINY).stdout or "{}").get("metadata", {})
        )
    )


def test_commands_use_the_installed_settings(bare, install, tmp_path):
    ns, left_out = Namespace(bare), Namespace(bare)
    config = {"mode": "warn", "rules": {"no-node-fits": "off"}}
    values = {"config": config, "webhook": {"excludeNamespaces": [left_out.name]}}
    release = install(values)
    large = b.job(b.sized(gpu=9), "large", suspend=True)
    for space, obj in ((ns, TINY), (ns, large), (left_out, TINY)):
        space.create(obj)
    # Anyone could make this, so it is not where the settings are looked for.
    ns.kubectl("create", "configmap", "muster", "--from-literal=config.yaml=mode: 'off'")

    def audited(*flags, kubeconfig=bare.kubeconfig):
        rows = json.loads(run(kubeconfig, "audit", "-o", "json", *flags)[1])
        ours = [row for row in rows if row["namespace"] in (ns.name, left_out.name)]
        return sorted((row["namespace"] == ns.name, row["rule"], row["severity"]) for row in ours)

    tiny, too_large = (True, "tiny-memory", "deny"), (True, "no-node-fits", "warn")
    assert audited("-A") == [tiny]
    assert audited("-A", "--include-uncovered") == [(False, "tiny-memory", "deny"), tiny]
    (tmp_path / "empty.yaml").touch()
    assert audited("-A", "--config", tmp_path / "empty.yaml") == [too_large, tiny]
    checked = run(
        bare.kubeconfig, "check", "--cluster", "-o", "json", "-", stdin=json.dumps([TINY, large]).encode()
    )
    assert [(row["rule"], row["severity"]) for row in json.loads(checked[1])] == [("tiny-memory", "warn")]

    ns.kubectl("create", "rolebinding", "view", "--clusterrole=view", f"--serviceaccount={ns.name}:default")
    tenant = token_config(bare, ns.name, "default")

    def unseen():
        return json.loads(run(tenant, "why", "job/tiny", "-n", ns.name, "-o", "json")[1])["unseen"]

    assert "muster's installed settings" in unseen()
    release.upgrade(values | {"settingsReaders": ["system:authenticated"]})
    eventually(lambda: "muster's installed settings" not in unseen())


def test_audit_leaves_out_finished_work_and_shows_progress_only_on_a_terminal(bare):
    ns = Namespace(bare)
    [pod] = planting.placed(ns, planting.job(memory="512m"))
    planting.set_status(ns, pod, "Succeeded", planting.ended(0, "Completed"))
    eventually(lambda: ns.get(planting.job())["status"].get("completionTime"))
    status, _, errors = run(bare.kubeconfig, "audit", "-n", ns.name)
    assert (status, "Left out 2 finished objects" in errors, "\r" in errors) == (0, True, False)
    assert "[tiny-memory]" in run(bare.kubeconfig, "audit", "-n", ns.name, "--include-finished")[1]

    ours, theirs = pty.openpty()
    environment = os.environ | {"KUBECONFIG": str(bare.kubeconfig)}
    with subprocess.Popen([MUSTER, "audit"], stdout=subprocess.DEVNULL, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"Reading jobs.batch\r" in shown


def test_a_real_prometheus_answers_each_query_of_the_dashboard(bare, install, tmp_path):
    release, ns = install({"config": {"mode": "warn"}} | WATCHING), Namespace(bare)
    # These come first, so that the watcher's patience runs out during the rest.
    stuck = Namespace(bare)
    pool = planting.add_nodes(stuck)
    [holder] = planting.placed(stuck, planting.job("holder", spec=pool, gpu=6))
    planting.set_status(stuck, holder, "Pending", {"waiting": {"reason": "ImagePullBackOff"}})
    [slow] = planting.placed(stuck, planting.job("slow", spec=pool, gpu=1))
    planting.set_status(stuck, slow, "Pending", {"waiting": {"reason": "ImagePullBackOff"}})
    # Two, since no figure may double.
    watchers = [release.start_watcher() for _ in range(2)]
    [pod], [port] = release.start(), free_ports(1)

    def scrape(service, pods):
        """With the labels that the Prometheus Operator gives."""
        targets = ["{}:{}".format(*each.address) for each in pods]
        labels = {"namespace": "muster", "service": service}
        return {"job_name": service, "static_configs": [{"targets": targets, "labels": labels}]}

    https = {"scheme": "https", "tls_config": {"insecure_skip_verify": True}}
    scrapes = [scrape("muster", [pod]) | https, scrape("muster-watch", watchers)]
    (tmp_path / "prometheus.yml").write_text(
        json.dumps({"global": {"scrape_interval": "1s"}, "scrape_configs": scrapes})
    )
    flags = [f"--config.file={tmp_path}/prometheus.yml", f"--storage.tsdb.path={tmp_path}/data"]
    program = binaries.install(["prometheus"]) / "prometheus"
    prometheus = Process([program, *flags, f"--web.listen-address=127.0.0.1:{port}"], tmp_path / "log", {})

    def ask(expression):
        query = Template(expression).substitute(job="muster", watch="muster-watch", __rate_interval="1m")
        with (
            suppress(OSError),
            urlopen(f"http://127.0.0.1:{port}/api/v1/query?{urlencode({'query': query})}") as reply,
        ):
            return json.load(reply)["data"]["result"]

    def rows(expression):
        return [(each["metric"], each["value"][1]) for each in ask(expression) or []]

    rendered = render({"dashboard": {"enabled": True}, "prometheusRule": {"enabled": True}})
    [dashboard] = [
        json.loads(o["data"]["muster.json"]) for o in rendered if "muster.json" in o.get("data", {})
    ]
    panels = {p["title"]: target["expr"] for p in dashboard["panels"] for target in p.get("targets", [])}
    [groups] = [obj["spec"]["groups"] for obj in rendered if obj["kind"] == "PrometheusRule"]
    alerts = {rule["alert"]: rule["expr"] for group in groups for rule in group["rules"]}
    theirs = {"workload_namespace": stuck.name}
    blocked = theirs | {"verdict": "blocked", "gate": "startup", "cause": "image-pull"}
    try:
        assert "Mode: warn." in run(bare.kubeconfig, "probe", "-n", ns.name)[1]
        ns.create(TINY)
        ns.create(HALF)
        eventually(lambda: (blocked, "2") in rows(panels["What is stuck, and why"]))
        planting.set_status(stuck, slow, "Running", {"running": {"startedAt": planting.now()}})
        eventually(lambda: (blocked, "1") in rows(panels["What is stuck, and why"]))
        for query in panels.values():
            eventually(lambda query=query: ask(query))

        idle = (theirs | {"resource": b.GPU}, "6")
        eventually(lambda: idle in rows(panels["Who holds idle devices"]))
        assert idle in rows(alerts["MusterDevicesIdle"])
        assert theirs | {"cause": "image-pull"} in [labels for labels, _ in rows(alerts["MusterWorkBlocked"])]
        eventually(lambda: rows(panels["These figures are"]) == [({}, "0")])
        assert [ask(alerts[name]) for name in ("MusterWatchDown", "MusterWatchStale", "MusterDown")] == [
            []
        ] * 3
        # Each of the dashboard's variables finds one job, and not the other.
        for variable, job in zip(
            dashboard["templating"]["list"][1:], ["muster", "muster-watch"], strict=True
        ):
            metric = re.fullmatch(r"label_values\((\w+), job\)", variable["query"])[1]
            assert {labels["job"] for labels, _ in rows(metric)} == {job}
        assert rows(panels["Would be denied in warn mode, since each replica started"]) == [
            ({"workload_namespace": ns.name, "rule": "tiny-memory"}, "2")
        ]
        assert ask('sum(muster_findings_total{rule="tiny-memory"})')[0]["value"][1] == "2"
        assert '"user":"admin"' in pod.log.read_text()
        assert "forbidden" not in watchers[0].log.read_text()
        eventually(lambda: release.ns.kubectl("get", "configmap/muster-room", "--output=jsonpath={.data}"))

        # With no watcher, the dashboard must not say that nothing is blocked.
        for watcher in watchers:
            watcher.kill()
        eventually(lambda: ask(alerts["MusterWatchDown"]) and ask(panels["Blocked"]) == [])
        assert rows(panels["These figures are"]) == [({}, "2")]
    finally:
        prometheus.kill()


def test_the_readmes_commands(bare):
    """Its console blocks are run in test_sandbox.py, as is the demo. test_packaging.py installs with pip."""
    blocks = re.findall(r"```sh\n(.*?)\n```", (ROOT / "README.md").read_text(), re.DOTALL)
    *others, installing = blocks
    assert others == ["make demo", "pip install ."]
    recipe = subprocess.run(["make", "--dry-run", "demo"], cwd=ROOT, capture_output=True, text=True).stdout
    assert re.search(r"muster sandbox -- \S+python examples/demo.py", recipe)
    done = helm(4, *installing.split()[1:], kubeconfig=bare.kubeconfig, cwd=ROOT)
    assert "installed in warn mode" in done.stdout, done.stderr
    assert helm(4, "uninstall", "muster", "--namespace=muster", kubeconfig=bare.kubeconfig).returncode == 0


def test_a_tenant_learns_from_a_dry_run_whether_a_job_would_wait(bare, install):
    release, mine, theirs = install(WATCHING), Namespace(bare), Namespace(bare)
    pool = planting.add_nodes(theirs, 3)
    planting.run(theirs, planting.job("their-job", spec=pool, gpu=1))
    for account, role in (("author", "edit"), ("reader", "view")):
        mine.kubectl("create", "serviceaccount", account)
        whom = f"--serviceaccount={mine.name}:{account}"
        mine.kubectl("create", "rolebinding", account, f"--clusterrole={role}", whom)
    author, reader = (token_config(bare, mine.name, each) for each in ("author", "reader"))
    two, three = (planting.job(f"of-{pods}", pods, pool, gpu=8) for pods in (2, 3))

    def when(*jobs, user=author):
        stdin = "\n---\n".join(map(json.dumps, jobs))
        args = ["when", "-ojson", "-n", mine.name, "--kubeconfig", str(user), "-"]
        output = CliRunner().invoke(main, args, stdin, catch_exceptions=False).stdout
        assert theirs.name not in output and "their-job" not in output
        when.message = json.loads(output)[-1]["message"]
        return [(each["starts"], each["largestNow"]) for each in json.loads(output)]

    assert (when(two), "did not answer" in when.message) == ([("unknown", 0)], True)
    release.start_watcher()
    release.start()
    told = "3 pods need 8 nvidia.com/gpu each, and there is room for 2"
    eventually(lambda: told in mine.run("create", "--dry-run=server", obj=three).stderr)
    mine.kubectl("apply", "--dry-run=server", f"--as=system:serviceaccount:{mine.name}:author", obj=three)
    assert mine.warnings == [f"Warning: muster [would-wait] {told}. It would start now with 2 pods"]
    assert (when(three), told in when.message) == ([("later", 2)], True)
    assert when(two, three | {"spec": two["spec"]}) == [("now", 2), ("unknown", 0)]
    assert (when(two, user=reader), "may not create" in when.message) == ([("unknown", 0)], True)
    assert when(two | {"spec": two["spec"] | {"backoffLimit": -1}}) == [("never", 0)]
    assert mine.items("batch/v1", "jobs") == []

    planting.placed(mine, two)
    assert (when(two), "is taken" in when.message) == ([("unknown", 0)], True)
    eventually(lambda: "room for none" in mine.run("create", "--dry-run=server", obj=three).stderr)
    mine.kubectl("create", obj=three)
    assert mine.warnings == []
