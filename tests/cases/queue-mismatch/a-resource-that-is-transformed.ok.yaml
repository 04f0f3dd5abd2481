# The queue's name for the memory shows that Kueue is set to transform HAMi's resources.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: shared}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu, nvidia.com/total-gpumem]
      flavors:
        - name: a100
          resources: [{name: nvidia.com/gpu, nominalQuota: 8}, {name: nvidia.com/total-gpumem, nominalQuota: 8000}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: training}
spec: {clusterQueue: shared}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: training}}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
expect: {}
