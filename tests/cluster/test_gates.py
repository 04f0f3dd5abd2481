"""Each check of the spec, admission, placement and startup gates, through the installed chart."""

import json

from tests.support import builders as b
from tests.support.kube import Namespace, eventually
from webhook.cluster.api import collection
from webhook.sandbox import crds
from webhook.settings import DEFAULTS

SIZED = {"limits": {"cpu": "1", "memory": "1Gi"}}
CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
MOUNTING = {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]}


def job(main=None, **spec):
    return b.job(b.template(main or b.container(**SIZED), **spec))


def ray(main, **spec):
    group = b.ray_group(b.template(main, **spec), minReplicas=1)
    return b.ray_cluster(b.template(b.container(**SIZED)), group)


def said(ns, obj, *flags):
    """Whether it is admitted, and muster's words."""
    done = ns.run("apply", *(flags or ["--dry-run=server"]), obj=obj)
    return done.returncode == 0, "\n".join(line for line in done.stderr.splitlines() if "muster" in line)


def test_each_check_speaks_through_the_chart(bare, install):
    crds.install(bare, crds.with_stand_ins([], DEFAULTS))
    release, ns = install(), Namespace(bare)
    [replica] = release.start()
    ns.add_quota(b.quota({"limits.memory": "64Gi", f"requests.{b.GPU}": "4"}))
    ns.create(b.manifest("v1", "LimitRange", {"limits": [{"type": "Container", "max": {"cpu": "200"}}]}))
    strict = Namespace(bare, labels={"pod-security.kubernetes.io/enforce": "baseline"})
    tf_job = b.kubeflow("TFJob", {"Worker": (2, b.template(b.container(**SIZED)))})
    misnamed = json.loads(json.dumps(tf_job).replace('"tensorflow"', '"main"'))
    too_large = b.container(limits=SIZED["limits"] | {b.GPU: "5"})
    cases = [
        (ns, b.with_metadata(tf_job, name="x" * 60), False, "invalid-name"),
        (ns, misnamed, False, "invalid-template"),
        (ns, ray(b.container(**SIZED, requests={"hugepages-2Mi": "2Mi"})), False, "invalid-resources"),
        (ns, job(b.container(limits={"cpu": "201", "memory": "1Gi"})), False, "limit-range"),
        (ns, job(too_large), False, "pod-over-quota"),
        (ns, b.deployment(b.template(too_large)), True, "pod-over-quota"),
        (ns, job(b.container(limits={"cpu": "1"})), True, "quota-needs-resources"),
        (strict, job(hostPID=True), True, "pod-security"),
        (ns, job(serviceAccountName="trainer"), True, "missing-reference"),
        (ns, b.train_job(resourcesPerNode=SIZED), True, "missing-reference"),
        (ns, job(nodeSelector={"karpenter.sh/nodepool": "gpus"}), True, "no-node-fits"),
        (ns, job(**MOUNTING), True, "volume-unavailable"),
        (ns, ray(b.container(**SIZED), hostNetwork=True), True, "host-network-dns"),
    ]
    for namespace, obj, is_admitted, rule in cases:
        eventually(lambda case=(namespace, obj), rule=rule: f"[{rule}]" in said(*case)[1])
        assert said(namespace, obj)[0] == is_admitted, rule
    # The webhook may read no Secret, so it takes none to be missing.
    assert said(ns, job(b.container(**SIZED, envFrom=[{"secretRef": {"name": "absent"}}]))) == (True, "")

    runtime = b.training_runtime(b.replicated("node", b.template(b.container("node", limits={"gpu": 1}))))
    stored = bare.api.request("POST", collection(runtime["apiVersion"], "clustertrainingruntimes"), runtime)
    assert b.GPU in json.dumps(stored["spec"])

    # What the job needs comes after it in the same file.
    needy = job(serviceAccountName="trainer", nodeSelector={"karpenter.sh/nodepool": "gpus"}, **MOUNTING)
    needs = [
        b.manifest("v1", "PersistentVolumeClaim", CLAIM | {"storageClassName": "disk"}, "data"),
        {
            "apiVersion": "storage.k8s.io/v1",
            "kind": "StorageClass",
            "metadata": {"name": "disk"},
            "provisioner": "a",
        },
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "trainer"}},
        b.manifest("karpenter.sh/v1", "NodePool", {"template": {"spec": {}}}, "gpus"),
    ]
    assert said(ns, {"apiVersion": "v1", "kind": "List", "items": [needy, *needs]}, "--validate")[0]
    eventually(lambda: said(ns, b.with_metadata(needy, name="again")) == (True, ""))
    # A quota that the same file raises just before the job.
    for count in range(5, 10):
        raised = b.quota({"limits.memory": "64Gi", f"requests.{b.GPU}": str(count)})
        larger = b.with_metadata(
            job(b.container(limits=SIZED["limits"] | {b.GPU: count})), name=f"of-{count}"
        )
        assert said(ns, {"apiVersion": "v1", "kind": "List", "items": [raised, larger]}, "--validate")[0]
    assert "forbidden" not in replica.log.read_text()
    account = f"system:serviceaccount:{release.ns.name}:muster"
    for resource in ("secrets", "configmaps"):
        assert ns.run("auth", "can-i", "list", resource, f"--as={account}").stdout.strip() == "no"


def test_a_replica_that_lacks_the_new_rights_still_works(bare, install):
    release, ns = install(), Namespace(bare)
    path = "/apis/rbac.authorization.k8s.io/v1/clusterroles/muster"
    rules = bare.api.find(path)["rules"]
    for rule in rules:
        new = ("serviceaccounts", "persistentvolumeclaims", "persistentvolumes", "deviceclasses", "nodepools")
        rule["resources"] = [resource for resource in rule["resources"] if resource not in new]
    bare.api.merge(path, {"rules": [rule for rule in rules if rule["resources"]]})
    release.start()
    eventually(lambda: "[no-node-fits]" in said(ns, job(nodeSelector={"pool": "absent"}))[1])
    assert said(ns, job(serviceAccountName="nobody", **MOUNTING)) == (True, "")
