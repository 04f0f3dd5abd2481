# At most a warning, unless a gang scheduler holds all of its pods. The job can succeed without its Evaluator
apiVersion: v1
kind: ResourceQuota
metadata: {name: gpus}
spec:
  hard: {requests.nvidia.com/gpu: 4}
---
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: train}
spec:
  tfReplicaSpecs:
    Worker:
      replicas: 4
      template:
        spec:
          containers: [{name: tensorflow, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
    Evaluator:
      replicas: 1
      template:
        spec:
          containers: [{name: tensorflow, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
