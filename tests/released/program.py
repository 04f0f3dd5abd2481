"""A program that uses the parts of commit b7ff960 one by one. It prints the same under any later release."""

import sys

sys.path.insert(0, "")

from webhook.kinds.model import Context, Family, Holder, PodSet, Workload
from webhook.repairing import Repairs
from webhook.rules.site import Site

from webhook import engine, findings, kinds, records, settings
from webhook.editor import Editor
from webhook.gang import sizing
from webhook.kinds import builtin, katib, kubeflow, ray
from webhook.kinds.declared import declared
from webhook.manifests.inputs import Source as File
from webhook.manifests.tree import Node
from webhook.rules import counts, inputs, nodes, pod_level, quantities, quota, strays, values
from webhook.rules.modes import Modes
from webhook.rules.subject import Subject
from webhook.rules.wiring import Wiring
from webhook.updates import History
from webhook.view import EMPTY
from webhook.view.sources import SOURCES, Source, view_of

FILE = File(
    name="all.yaml",
    text="""
{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 1}}}
---
{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: a, annotations: {muster.dev/gang: "true", muster.dev/skip: "tiny-memory,nope"}}
spec:
  parallelism: 2
  template:
    spec:
      schedulerName: kai-scheduler
      resources: {requests: {gpu: 1}}
      containers: [{name: a, resources: {limits: {memory: 1m, x.io/y: "0.5", cpu: many}}}]
---
apiVersion: ray.io/v1
kind: RayCluster
spec: {workerGroupSpecs: [{groupName: g, minReplicas: 3, maxReplicas: 2}]}
---
apiVersion: kubeflow.org/v1
kind: TFJob
spec: {tfReplicaSpecs: {Worker: {replicas: 2}}}
""",
)
*cluster, job, ray_cluster, tf_job = FILE.objects()
context = Context(settings.DEFAULTS, view_of(cluster, EMPTY), "default")


def show(found):
    print([(finding.severity.value, str(finding)) for finding in found])


def subject_of(workload):
    return Subject(workload, sizing.size(workload, context), context, {})


print(all(isinstance(document, Node) for document in FILE.documents()))
print(findings.REPAIRS[:7], findings.WIRING, "no-node-fits" in findings.ADVISORY_CHECKS, settings.KEYS[:10])
print([(source.api_version, source.field, isinstance(source, Source)) for source in SOURCES[:8]])
print(Source("x.io/v1", "Y", "ys", field="nodes", keep=len, build=dict).api_version)

workload = builtin.job(root=job, path=(), context=context)
[pod_set] = workload.pod_sets
[holder] = pod_set.holders
print(workload.family, workload.custom, workload.is_pod, workload.sized, workload.counts, workload.loose)
print(pod_set.strays, pod_set.lookalike, holder.container["name"], holder.sound)
print(isinstance(workload, Workload), isinstance(pod_set, PodSet), isinstance(holder, Holder))
print(kinds.KINDS[1].adapter(job, (), context).pod_sets[0].count, isinstance(kinds.KINDS[1], kinds.Kind))
print(kinds.Kind("", (), "", "", adapter=builtin.job).adapter(job, (), context).pod_sets[0].count)
workload = kubeflow.training_job(tf_job, (), context)
print(workload.operator_minimum, workload.policy_path, workload.prunes_pod_level, workload.pod_sets[0].main)
experiment = {"spec": {"trialTemplate": {"primaryContainerName": "a", "trialSpec": job}}}
workload = katib.experiment(experiment, (), context, read=builtin.job)
print(workload.trial_container, workload.parallel_runs, workload.has_placeholders)
entry = {
    "group": "g",
    "version": "v",
    "kind": "K",
    "resource": "ks",
    "podSets": [{"template": "spec.template"}],
}
print(declared(job, (), settings.parse({"kinds": [entry]}).kinds["g", "K"]).pod_sets[0].path)

own = Workload(job, (), family=Family.JOB, custom=False, priority_class="high")
own.strict, own.sized, own.parallel_runs = True, True, 2
own.pod_sets.append(builtin.job_pods(own, "pod", ()))
own.pod_sets.append(PodSet("more", ("x",), {}, own.count({"n": 3}, (), "n", 1), strays=(("y",),)))
own.add_loose("alone", ("spec", "template", "spec", "resources"), "node")
print(sizing.size(own, context).min_member, own.priority_class, own.parallel_runs, own.counts[-1])
print(own.loose[0].holders[0].resources, Holder("a", (), container=None, resources={}).sound)

subject = subject_of(kinds.read(job, context))
for check in (quantities.check, inputs.check, quota.check):
    show(check(subject))
print([(finding.rule, finding.severity.value) for finding in nodes.check(subject)])
show(counts.replica_bounds(subject=subject_of(ray.cluster(ray_cluster, (), context))))
print([usage[:5] for usage in quota.usage(subject.workload, subject.gang, context)])

editor, workload = Editor(job), kinds.read(job, context)
site = Site(editor, workload, workload.pod_sets[0], context, moved={})
pod_level.repair(site=site)
values.gpu_name(site)
values.device_limit(site)
show(site.findings)
print(site.resources(holder=site.main_container()), strays.listing(strays=strays.bare({"cpu": 1}, ())))
site.confirmed.clear()
print(site.withdraw("device-limit"), site.resources(site.main_container()))

editor, workload = Editor(job), kinds.read(job, context)
history, modes = History(job, None, "", context), Modes(workload, context)
site = Repairs(editor, workload, history, modes, offline=False).repair(workload.pod_sets[0])
print(isinstance(site, Site), site.moved, history.ours(workload.pod_sets[0]), modes["gpu-name"])
show(Wiring(editor, workload, sizing.size(workload, context), context).create(nonce="1"))

result = engine.review(engine.Request(job, nonce="1"))
print(result.patch, sorted(records.read_repairs(result.object)), records.read_moved(result.object))


class Tagged(PodSet):
    def tag(self):
        return self.name, self.strays, self.needed


print(Tagged("a", (), {}, 2, strays=(("x",),)).tag(), isinstance(pod_set, Tagged))
workload = kinds.read(tf_job, context)
workload.pod_sets[0].holders.append(Holder("late", ("late",), None, {"limits": {"cpu": "x"}}))
show(quantities.check(subject_of(workload)))
chosen = settings.parse(None)
for mode in (settings.Mode.ENFORCE, settings.Mode.OFF):
    chosen.rules["gpu-name"] = mode
    print("gpu-name" in [finding.rule for finding in engine.review(engine.Request(job), chosen).findings])
for module, name in (
    ("findings", "RULES"),
    ("kinds", "Kind"),
    ("kinds.ray", "cluster"),
    ("settings", "KEYS"),
):
    names = {}
    exec(f"from webhook.{module} import *", names)
    print(name in names)
print(sys.modules["webhook"].rules.hosts.RULE)
