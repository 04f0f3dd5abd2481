"""The chart with its default values, from `helm install` to `helm uninstall`."""

from tests.kubelet.images import TRAINER
from tests.support import builders as b
from tests.support.chart import CHART, events_of_muster, helm
from tests.support.kube import Namespace, eventually


def objects(ns):
    """Everything in the namespace, and whatever a chart could leave outside it."""
    namespaced = ns.kubectl("api-resources", "--namespaced", "--verbs=list", "--output=name").split()
    kinds = [kind for kind in namespaced if not kind.startswith("events")]
    kinds += ["clusterroles", "clusterrolebindings", "customresourcedefinitions"]
    kinds += ["mutatingwebhookconfigurations", "validatingwebhookconfigurations"]
    found = ns.kubectl("get", ",".join(kinds), "--output=name")
    found += ns.kubectl("get", "roles,rolebindings", "--namespace=kube-system", "--output=name")
    return set(found.split())


def test_the_chart_gets_ready_repairs_a_job_explains_another_and_uninstalls(plane):
    home = Namespace(plane, "muster", {"pod-security.kubernetes.io/enforce": "restricted"})
    team = Namespace(plane, "team")
    eventually(lambda: home.items("v1", "configmaps"))
    before = objects(home)

    def run_helm(*args):
        done = helm(4, *args, "--namespace=muster", "--timeout=4m", kubeconfig=plane.kubeconfig)
        assert done.returncode == 0, done.stderr + home.kubectl("describe", "pods")

    run_helm("install", "muster", CHART, "--wait")
    statuses = [pod["status"]["containerStatuses"][0] for pod in home.items("v1", "pods")]
    assert [(each["ready"], each["restartCount"]) for each in statuses] == [(True, 0)] * 3
    # It is made first, so that the watcher's patience runs out during the rest.
    stuck = Namespace(plane, "stuck")
    stuck.create(b.job(b.sized(gpu=9), "large"))
    run_helm("test", "muster")

    # Without the repair, the API server refuses a GPU on the pod.
    trainer = b.container("train", image=TRAINER, command=["echo", "trained"])
    job = b.job(b.template(trainer, resources={"limits": {b.GPU: 1}}), "train")
    team.apply(job)
    eventually(lambda: team.get(job)["status"].get("completionTime"), 120)
    [pod] = team.items("v1", "pods")
    assert pod["spec"]["containers"][0]["resources"]["limits"] == {b.GPU: "1"}
    assert team.kubectl("logs", "job/train") == "trained\n"

    reason, note = eventually(lambda: events_of_muster(stuck, "large"), 120)[0]
    assert (reason, note.split()[0]) == ("Blocked", "[no-node-fits]")

    run_helm("uninstall", "muster", "--wait")
    eventually(lambda: not home.items("v1", "pods"))
    # docs/install.md says that this stays, for a later install.
    assert objects(home) - before == {"secret/muster-tls"}
    assert b.GPU in team.denial(b.with_metadata(job, name="unrepaired"))
