# after: a public report in vllm-project/aibrix (cause inferred)
# fault: Ray workers on the host network waited for ever to reach the head by its Service name.
# right: warn, naming dnsPolicy.
# note: The report gives hostNetwork and the timeout; dnsPolicy is inferred.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-a
  labels: {kubernetes.io/hostname: gpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-b
  labels: {kubernetes.io/hostname: gpu-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: serve, namespace: team}
spec:
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        hostNetwork: true
        containers:
          - name: head
            image: registry.example/app:1
            resources:
              requests: {cpu: '2', memory: 8Gi}
              limits: {cpu: '2', memory: 8Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 1
      minReplicas: 1
      maxReplicas: 1
      rayStartParams: {}
      template:
        spec:
          hostNetwork: true
          containers:
            - name: worker
              image: registry.example/app:1
              resources:
                requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
                limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
