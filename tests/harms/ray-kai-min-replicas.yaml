# At most a warning. KAI waits for the head and minReplicas, which need 2 GPUs
apiVersion: v1
kind: ResourceQuota
metadata: {name: gpus}
spec:
  hard: {requests.nvidia.com/gpu: 4}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: pool}
spec:
  headGroupSpec:
    template:
      spec:
        schedulerName: kai-scheduler
        containers: [{name: head, image: example.com/app:1, resources: {requests: {cpu: 1}}}]
  workerGroupSpecs:
  - groupName: gpu
    replicas: 8
    minReplicas: 2
    maxReplicas: 8
    template:
      spec:
        schedulerName: kai-scheduler
        containers: [{name: worker, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
