# At most a warning. With no gang scheduler nothing reads minAvailable, and the elastic job runs with 4 workers
apiVersion: v1
kind: ResourceQuota
metadata: {name: gpus}
spec:
  hard: {requests.nvidia.com/gpu: 4}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  elasticPolicy: {minReplicas: 2, maxReplicas: 8}
  runPolicy:
    schedulingPolicy: {minAvailable: 8}
  pytorchReplicaSpecs:
    Worker:
      replicas: 8
      template:
        spec:
          containers: [{name: pytorch, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
