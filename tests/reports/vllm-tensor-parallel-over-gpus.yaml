# after: a public fix in basetenlabs/truss
# fault: vLLM did not start when it was given fewer GPUs than its tensor-parallel size.
# right: warn, naming tensor-parallel-size.
# note: A Deployment stands in for the vendor's platform.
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
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat-model, namespace: team}
spec:
  replicas: 1
  selector:
    matchLabels: {app: chat-model}
  template:
    metadata:
      labels: {app: chat-model}
    spec:
      containers:
        - name: main
          image: registry.example/app:1
          command: [vllm, serve, /models/chat, --tensor-parallel-size, '4']
          resources:
            requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}
            limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
