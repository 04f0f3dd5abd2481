# Only each Job's first pod is made at once, so 2 of 8 are held. And one group would put all Jobs in one network domain.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: exclusive
  annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: rack, muster.dev/gang: "true"}
spec:
  replicatedJobs:
    - name: workers
      replicas: 2
      template:
        spec:
          parallelism: 4
          completions: 4
          backoffLimit: 0
          template: {spec: {schedulerName: koord-scheduler, containers: [{name: main, image: example.com/ml}]}}
expect: {findings: [warn gang-wiring], says: [2 of the 8 pods]}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: network-topology}
spec: &same
  replicatedJobs:
    - name: workers
      replicas: 2
      template:
        spec:
          template:
            metadata: {annotations: {volcano.sh/network-topology-mode: hard}}
            spec: {schedulerName: volcano, containers: [{name: main, image: example.com/ml}]}
expect: {settings: {podGroups: true}, offline: true, findings: [warn gang-wiring], says: [one network domain], spec: *same}
