# after: a public fix in GoogleCloudPlatform/ai-on-gke
# fault: a 2x2x4 slice is 16 chips, 4 hosts at 4 chips each, but numOfHosts is left out and becomes 1.
# right: offline or with last-applied, set numOfHosts=4 and warn: minMember=5, cpu=34, memory=136Gi,
#   google.com/tpu=16. Where the webhook cannot tell the 1 from a typed one, deny and say 4.
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: short-slice, namespace: team-a}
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
      replicas: 1
      minReplicas: 1
      maxReplicas: 1
      template:
        spec:
          nodeSelector:
            cloud.google.com/gke-tpu-accelerator: tpu-v4-podslice
            cloud.google.com/gke-tpu-topology: 2x2x4
          containers:
            - name: worker
              image: registry.example/ray:1
              resources:
                limits: {cpu: "8", memory: 32Gi, google.com/tpu: 4}
