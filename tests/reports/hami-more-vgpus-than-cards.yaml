# after: a public report in Project-HAMi/HAMi
# fault: Under HAMi a pod asking for more vGPUs than the node has physical cards stayed Pending, although the node
#   advertised enough.
# right: warn, naming HAMi.
# note: Nodes never advertise nvidia.com/gpumem: HAMi's scheduler accounts for it, and tells kube-scheduler to ignore
#   it.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-a
  labels: {kubernetes.io/hostname: gpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64, gpu: 'on'}
  annotations: {hami.io/node-nvidia-register: '[{"id": "GPU-00000000-0000-0000-0000-000000000001", "count": 10, "devmem": 24576, "devcore": 100,
      "type": "NVIDIA-Example", "mode": "hami-core", "health": true}]'}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '10'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '10'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Pod
metadata: {name: probe, namespace: team}
spec:
  restartPolicy: Never
  containers:
    - name: main
      image: registry.example/app:1
      resources:
        requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2', nvidia.com/gpumem: '4000'}
        limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2', nvidia.com/gpumem: '4000'}
      volumeMounts:
        - {name: shm, mountPath: /dev/shm}
  volumes:
    - name: shm
      emptyDir: {medium: Memory, sizeLimit: 8Gi}
