# It may grow to 32 GPUs, in a queue.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: tune
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    template:
      spec:
        containers:
          - name: head
            image: rayproject/ray:2.46.0
            resources:
              limits: {cpu: 2, memory: 8Gi}
  workerGroupSpecs:
    - groupName: workers
      replicas: 1
      minReplicas: 1
      maxReplicas: 4
      template:
        spec:
          containers:
            - name: worker
              image: rayproject/ray:2.46.0
              resources:
                limits: {nvidia.com/gpu: 8, cpu: 32, memory: 256Gi}
