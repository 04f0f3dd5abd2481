# The module takes vLLM's flags, and is told of 4 GPUs and has 2.
apiVersion: apps/v1
kind: Deployment
metadata: {name: decode}
spec:
  replicas: 1
  selector:
    matchLabels: {app: decode}
  template:
    metadata:
      labels: {app: decode}
    spec:
      containers:
      - name: main
        image: registry.example/app:1
        command: [python3, -m, dynamo.vllm, --model, /models/chat, --tensor-parallel-size, '4']
        resources:
          limits: {cpu: '4', memory: 32Gi, nvidia.com/gpu: 2}
        volumeMounts:
        - {name: shm, mountPath: /dev/shm}
      volumes:
      - name: shm
        emptyDir: {medium: Memory}
expect: {findings: [warn launcher-mismatch]}
