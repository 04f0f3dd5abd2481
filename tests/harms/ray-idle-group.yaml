# A warning, since the cluster runs without that group. An update that gives it replicas is denied
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: pool}
spec:
  headGroupSpec:
    template:
      spec:
        containers: [{name: head, image: example.com/app:1, resources: {requests: {cpu: 1}}}]
  workerGroupSpecs:
  - groupName: small
    replicas: 1
    minReplicas: 1
    maxReplicas: 4
    template:
      spec:
        containers: [{name: worker, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
  - groupName: shared
    replicas: 0
    minReplicas: 0
    maxReplicas: 2
    template:
      spec:
        containers: [{name: worker, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: "0.5"}}}]
