# A warning. The label outranks `mode`, but not a rule that the operator has set to warn
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels: {muster.dev/mode: enforce}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: gpus}
spec:
  hard: {requests.nvidia.com/gpu: 2}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 4}}}]
