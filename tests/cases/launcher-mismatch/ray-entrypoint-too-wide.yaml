# The entrypoint needs 2 GPUs on one node, and each worker has 1.
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: score}
spec:
  entrypoint: python score.py
  entrypointNumGpus: 2
  rayClusterSpec:
    rayVersion: 2.46.0
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers:
          - name: head
            image: rayproject/ray:2.46.0
            resources:
              limits: {cpu: '2', memory: 8Gi}
    workerGroupSpecs:
    - groupName: crunch
      replicas: 2
      minReplicas: 1
      maxReplicas: 4
      rayStartParams: {}
      template:
        spec:
          containers:
          - name: worker
            image: rayproject/ray:2.46.0
            resources:
              limits: {cpu: '4', memory: 32Gi, nvidia.com/gpu: 1}
expect: {findings: [warn launcher-mismatch]}
