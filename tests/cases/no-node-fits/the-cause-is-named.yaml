# Each finding has what emptied the set, and the nearest thing that exists.
apiVersion: v1
kind: Node
metadata: {name: cpu, labels: {pool: general, kubernetes.io/hostname: cpu}}
status: {allocatable: {memory: 8Gi, cpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: gpu, labels: {pool: training, kubernetes.io/hostname: gpu}}
spec: {taints: [{key: dedicated, value: ml, effect: NoSchedule}]}
status: {allocatable: {memory: 8Gi, cpu: 8, nvidia.com/gpu: 8}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: taint}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
expect:
  findings: [warn no-node-fits]
  says: ["dedicated=ml:NoSchedule", "Add a toleration"]
  at: [spec.template.spec.tolerations]
---
apiVersion: batch/v1
kind: Job
metadata: {name: value}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: trainig}
      containers: [{name: main, image: example.com/app:1}]
expect:
  findings: [warn no-node-fits]
  says: ["pool=trainig; they have training, general"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: key}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pools: training}
      containers: [{name: main, image: example.com/app:1}]
expect:
  findings: [warn no-node-fits]
  says: ["did you mean \"pool\""]
---
apiVersion: batch/v1
kind: Job
metadata: {name: size}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: dedicated, operator: Exists}]
      containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 9}}}]
expect:
  findings: [warn no-node-fits]
  says: ["the most is 8"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: device}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpus: 1}}}]
expect:
  findings: [warn no-node-fits]
  says: ["did you mean \"nvidia.com/gpu\""]
---
apiVersion: batch/v1
kind: Job
metadata: {name: wrong-pool}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: general}
      containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
expect:
  findings: [warn no-node-fits]
  says: ["though others have some"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: host-port, annotations: {muster.dev/gang: "true"}}
spec:
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: dedicated, operator: Exists}]
      containers: [{name: main, image: example.com/app:1, ports: [{containerPort: 80, hostPort: 80}]}]
expect:
  findings: [warn no-node-fits]
  says: ["needs 3 nodes", "host port 80"]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model}
spec:
  template:
    spec:
      containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
expect:
  findings: [warn no-node-fits]
  settings: {rules: {no-node-fits: enforce}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: scales-from-zero}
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
          containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
expect:
  findings: [warn no-node-fits]
  settings: {rules: {no-node-fits: enforce}}
