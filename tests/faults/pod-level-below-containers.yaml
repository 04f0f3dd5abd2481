# The API server refuses these pods.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: small-budget
spec:
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
        - name: main
          image: x
  workerGroupSpecs:
  - groupName: g
    replicas: 4
    minReplicas: 4
    maxReplicas: 4
    rayStartParams: {}
    template:
      spec:
        resources:
          requests:
            cpu: '1'
        containers:
        - name: main
          image: x
          resources:
            requests:
              cpu: '8'
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: small-limit
spec:
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
        - name: main
          image: x
  workerGroupSpecs:
  - groupName: g
    replicas: 4
    minReplicas: 4
    maxReplicas: 4
    rayStartParams: {}
    template:
      spec:
        resources:
          limits:
            memory: 1Gi
        containers:
        - name: main
          image: x
          resources:
            limits:
              memory: 8Gi
