# Each bound, and a default limit below the request. A max is also the default limit.
apiVersion: v1
kind: LimitRange
metadata: {name: bounds}
spec:
  limits:
    - {type: Container, min: {cpu: 100m}, default: {cpu: 1}, max: {memory: 16Gi}, maxLimitRequestRatio: {cpu: 4}}
    - {type: Pod, max: {memory: 24Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: above-the-max}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {limits: {memory: 17Gi}}}]
expect:
  findings: [deny limit-range]
  says: ["17Gi is above the max 16Gi"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: below-the-min}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {limits: {cpu: 99m}}}]
expect:
  findings: [deny limit-range]
  says: ["99m is below the min 100m"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: over-the-ratio}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {requests: {cpu: 1}, limits: {cpu: 4001m}}}]
expect:
  findings: [deny limit-range]
  says: ["over 4 times"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: above-the-default}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {requests: {cpu: 2}}}]
expect:
  findings: [deny limit-range]
  says: ["the limit 1 that LimitRange \"bounds\" fills in"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: two-defaults-of-16gi}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: main, image: example.com/app:1}
        - {name: helper, image: example.com/app:1}
expect:
  findings: [deny limit-range]
  says: ["the pod: the memory limit 32Gi is above the max 24Gi"]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a-model-is-only-warned}
spec:
  template:
    spec:
      containers: [{name: main, image: example.com/app:1, resources: {limits: {memory: 17Gi, nvidia.com/gpu: 1}}}]
expect:
  findings: [warn limit-range]
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: a-group-that-may-stay-empty}
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    rayStartParams: {num-cpus: "0"}
    template: {spec: {containers: [{name: main, image: example.com/app:1}]}}
  workerGroupSpecs:
    - groupName: workers
      replicas: 0
      maxReplicas: 4
      rayStartParams: {num-cpus: "1"}
      template:
        spec:
          containers: [{name: main, image: example.com/app:1, resources: {limits: {memory: 17Gi}}}]
expect:
  findings: [warn limit-range]
  says: ["it can run without these pods"]
  settings: {injectedContainers: {ray-autoscaler: {limits: {cpu: 1, memory: 1Gi}}}}
