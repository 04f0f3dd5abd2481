# after: a public report in ray-project/kuberay
# fault: none in the manifest. Counting replicas without numOfHosts gives 3 members, not 9.
# right: 1 head + 2x4 workers. minMember=9, cpu=66, memory=264Gi, google.com/tpu=32.
#   Grouped by shape: 1 x head, 8 x worker.
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: two-slices, namespace: team-a}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: head
            image: registry.example/ray:1
            resources:
              limits: {cpu: "2", memory: 8Gi}
  workerGroupSpecs:
    - groupName: tpu
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      numOfHosts: 4
      template:
        spec:
          nodeSelector:
            cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice
            cloud.google.com/gke-tpu-topology: 4x4
          containers:
            - name: worker
              image: registry.example/ray:1
              resources:
                limits: {cpu: "8", memory: 32Gi, google.com/tpu: 4}
