# Each of these strict gangs names a gang scheduler, but muster cannot wire it, and says why.
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: groups}
spec: &same
  leaderWorkerTemplate: {size: 4, workerTemplate: {spec: {schedulerName: volcano, containers: [{name: main, image: example.com/llm}]}}}
expect: {findings: [warn gang-wiring], says: [only its controller can make a gang of each group], spec: *same}
---
apiVersion: batch/v1
kind: Job
metadata: {name: reconciler-off, annotations: {muster.dev/gang: "true"}}
spec: &same
  parallelism: 4
  template: {spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: example.com/ml}]}}
expect: {findings: [warn gang-wiring], says: [podGroups], spec: *same}
---
apiVersion: batch/v1
kind: Job
metadata: {name: queued, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {muster.dev/gang: "true"}}
spec: &same
  parallelism: 4
  template: {spec: {schedulerName: kai-scheduler, restartPolicy: Never, containers: [{name: main, image: example.com/ml}]}}
expect: {findings: [warn gang-wiring], says: [Kueue], spec: *same}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: two-schedulers}
spec: &same
  pytorchReplicaSpecs:
    Master: {replicas: 1, template: {spec: {schedulerName: volcano, containers: &torch [{name: pytorch, image: example.com/ml}]}}}
    Worker: {replicas: 2, template: {spec: {schedulerName: yunikorn, containers: *torch}}}
expect: {findings: [warn gang-wiring], spec: *same}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray-on-coscheduling}
spec: &same
  headGroupSpec:
    template: &pod {spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: ray, image: example.com/ray}]}}
  workerGroupSpecs: [{groupName: cpu, replicas: 2, numOfHosts: 1, template: *pod}]
expect: {findings: [warn gang-wiring], says: [ray.io/gang-scheduling-enabled], spec: *same}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: stages}
spec: &same
  replicatedJobs:
    - name: prepare
      template: &job
        spec: {parallelism: 2, completions: 2, template: {spec: {schedulerName: yunikorn, containers: [{name: main, image: example.com/ml}]}}}
    - {name: train, dependsOn: [{name: prepare, status: Complete}], template: *job}
expect: {findings: [warn gang-wiring], spec: *same}
