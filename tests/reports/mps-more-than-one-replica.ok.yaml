# after: a public report in NVIDIA/k8s-device-plugin
# fault: none. The fix: ask for one replica.
# right: no finding.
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
            requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
            limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
