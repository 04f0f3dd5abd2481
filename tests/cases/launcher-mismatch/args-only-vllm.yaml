# The image's entrypoint is vLLM, which is told of 4 GPUs and has 2.
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat}
spec:
  replicas: 1
  selector:
    matchLabels: {app: chat}
  template:
    metadata:
      labels: {app: chat}
    spec:
      containers:
      - name: main
        image: registry.example/serving/vllm-cuda:0.10
        args: [--model, /models/chat, --tensor-parallel-size, '4']
        resources:
          limits: {cpu: '4', memory: 32Gi, nvidia.com/gpu: 2}
        volumeMounts:
        - {name: shm, mountPath: /dev/shm}
      volumes:
      - name: shm
        emptyDir: {medium: Memory}
expect: {findings: [warn launcher-mismatch]}
