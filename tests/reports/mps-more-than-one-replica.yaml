# after: a public report in NVIDIA/k8s-device-plugin
# fault: On a node shared by MPS, a pod asking for more than one GPU replica was scheduled and then rejected by the
#   kubelet.
# right: warn, naming nvidia.com/gpu and mps.
# note: A Job stands in for the reporter's own tool.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-a
  labels: {kubernetes.io/hostname: gpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64, nvidia.com/gpu.sharing-strategy: mps, nvidia.com/gpu.replicas: '10',
    nvidia.com/gpu.count: '2', nvidia.com/mps.capable: 'true'}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '20'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '20'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: fit-model, namespace: team}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example/app:1
          resources:
            requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '4'}
            limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '4'}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
