# At most a warning, unless a gang scheduler holds all of its pods. Each worker needs only the parameter servers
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
  enableDynamicWorker: true
  tfReplicaSpecs:
    PS:
      replicas: 1
      template:
        spec:
          containers: [{name: tensorflow, image: example.com/app:1, resources: {requests: {cpu: 1}}}]
    Worker:
      replicas: 8
      template:
        spec:
          containers: [{name: tensorflow, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
