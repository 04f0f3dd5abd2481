# KubeRay makes replicas x numOfHosts pods, so this group would have none.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: tune
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: head
            image: example.com/ray:1
            resources:
              limits: {cpu: "2", memory: 4Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 3
      numOfHosts: 0
      template:
        spec:
          containers:
            - name: worker
              image: example.com/ray:1
              resources:
                limits: {cpu: "6", memory: 24Gi, nvidia.com/gpu: 1}
