# 3, the head and minReplicas, or no wiring. Unwired, it runs with the workers that fit
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: pool}
spec:
  headGroupSpec:
    template:
      spec:
        schedulerName: koord-scheduler
        containers: [{name: head, image: example.com/app:1, resources: {requests: {cpu: 1}}}]
  workerGroupSpecs:
  - groupName: gpu
    replicas: 8
    minReplicas: 2
    maxReplicas: 8
    template:
      spec:
        schedulerName: koord-scheduler
        containers: [{name: worker, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
