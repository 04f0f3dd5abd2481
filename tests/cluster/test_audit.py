import json
import re

from tests.support import builders as b
from tests.support.admitting import APPLY, admit, applied
from tests.support.commands import muster
from tests.support.kube import Namespace, eventually, token_config

FAULTY = b.job(b.template(b.container(limits={"memory": "512m"})), "faulty", suspend=True)


def run(kubeconfig, *args, stdin=b""):
    return muster(*args, stdin=stdin, env={"KUBECONFIG": str(kubeconfig)})


def test_audit_finds_faults_and_lost_gpus_and_changes_nothing(bare):
    ns, other = Namespace(bare, labels={"muster.dev/mode": "warn"}), Namespace(bare)
    lost = b.job(b.template(b.container(resources={b.GPU: 1})), "lost", suspend=True)
    ns.apply(lost, "--validate=ignore")
    other.create(FAULTY)
    for number in range(210):
        ns.create(b.with_metadata(b.cron_job(b.template()), name=f"fine-{number}"))
    before = ns.items("batch/v1", "cronjobs")

    status, output, progress = run(bare.kubeconfig, "audit", "-A", "-o", "json")
    found = {(row["namespace"], row["name"], row["rule"], row["severity"]) for row in json.loads(output)}
    assert found == {
        (ns.name, "lost", "misplaced-resources", "repair"),
        (other.name, "faulty", "tiny-memory", "deny"),
    }
    assert (status, "Read 210 cronjobs" in progress) == (1, True)
    assert ns.items("batch/v1", "cronjobs") == before
    assert "muster.dev/repairs" not in ns.get(lost)["metadata"]["annotations"]

    lines = [
        line.split() for line in run(bare.kubeconfig, "audit", "-n", other.name)[1].decode().splitlines()
    ]
    assert ["tiny-memory", "0", "1", "0"] in lines
    assert [other.name, "0", "1", "0"] in lines
    assert run(bare.kubeconfig, "audit")[0] == 0
    assert run(bare.kubeconfig, "audit", "-n", "no-such")[::2] == (
        2,
        "there is no namespace called no-such\n",
    )


def test_audit_tells_a_repair_that_holds_from_one_that_was_undone(bare):
    ns = Namespace(bare)
    for name in ("holds", "undone"):
        file = b.job(b.template(b.container(resources={b.GPU: 1})), name, suspend=True)
        pruned = b.job(b.template(), name, suspend=True)
        repaired = admit(applied(pruned, file), manager=APPLY).object
        ns.create(repaired if name == "holds" else repaired | {"spec": pruned["spec"]})
    rows = json.loads(run(bare.kubeconfig, "audit", "-n", ns.name, "-o", "json")[1])
    assert [row["name"] for row in rows] == ["undone"]


def test_audit_finds_a_loss_that_only_the_record_shows(bare):
    ns = Namespace(bare)
    for name in ("holds", "lost"):
        repaired = admit(b.job(b.template(resources={"limits": {b.GPU: 1}}), name, suspend=True)).object
        ns.create(
            repaired if name == "holds" else repaired | {"spec": b.job(b.template(), suspend=True)["spec"]}
        )
    status, output, _ = run(bare.kubeconfig, "audit", "-n", ns.name, "-o", "json")
    assert (status, [row["name"] for row in json.loads(output)]) == (1, ["lost"])


def test_one_roles_finding_does_not_hide_anothers_loss(ns):
    faulty = b.template(resources={"limits": {b.GPU: 1}})
    repaired = admit(b.ray_cluster(faulty, b.ray_group(faulty))).object
    ns.set_mode("off")
    ns.create(repaired | {"spec": b.ray_cluster(b.template(), b.ray_group(faulty))["spec"]})
    ns.set_mode("enforce")
    rows = json.loads(run(ns.plane.kubeconfig, "audit", "-n", ns.name, "-o", "json")[1])
    assert sorted(("head" in row["path"], "lost" in row["message"]) for row in rows) == [
        (False, False),
        (True, True),
    ]


def test_audit_fails_for_a_gpu_on_no_container_and_not_for_one_that_was_placed(bare):
    exporter = b.container("exporter", image="utkuozdemir/nvidia_gpu_exporter")
    file = b.job(b.template(b.container("app"), exporter, resources={"limits": {b.GPU: 1}}), suspend=True)
    for limits, expected in (({b.GPU: 1}, (0, 0)), (None, (1, 1))):
        ns, template = Namespace(bare), b.template(b.container("app", limits=limits), exporter)
        ns.create(applied(b.job(template, suspend=True), file))
        status, output, _ = run(bare.kubeconfig, "audit", "-n", ns.name, "-o", "json")
        assert (status, len(json.loads(output))) == expected


def test_someone_who_may_see_one_namespace_can_check_against_its_quota(bare):
    ns = Namespace(bare)
    ns.create(b.quota({"pods": "2"}))
    ns.kubectl("create", "rolebinding", "view", "--clusterrole=view", f"--serviceaccount={ns.name}:default")
    limited = token_config(bare, ns.name, "default")
    gang = json.dumps(b.kubeflow("JAXJob", {"Worker": (3, b.sized(cpu=1))})).encode()
    eventually(lambda: run(limited, "check", "--cluster", "-n", ns.name, stdin=gang)[0] == 1)
    _, output, notes = run(limited, "explain", "--cluster", "-n", ns.name, stdin=gang)
    assert b"3 of 2, too much" in output
    assert re.search("You may not list .*nodes", notes)
    assert b"3 of 256" in run(bare.kubeconfig, "explain", "--cluster", stdin=gang)[1]
