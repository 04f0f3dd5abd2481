# after: a public report in AliyunContainerService/terway
# fault: a device name is a direct child of `resources`, outside `limits`.
# right: move it into `limits`, offline or from last-applied. Then minMember=3, cpu=9, memory=34Gi,
#   nvidia.com/gpu=2.
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: bare-gpu, namespace: team-a}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: head
            image: registry.example/ray:1
            resources:
              limits: {cpu: "1", memory: 2Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example/ray:1
              resources:
                limits: {cpu: "4", memory: 16Gi}
                nvidia.com/gpu: 1
