apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: elastic}
spec:
  rayVersion: 2.46.0
  enableInTreeAutoscaling: true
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
    rayStartParams: {num-cpus: '4'}
    template:
      spec:
        containers:
        - name: worker
          image: rayproject/ray:2.46.0
          resources:
            limits: {memory: 16Gi}
expect: {}
