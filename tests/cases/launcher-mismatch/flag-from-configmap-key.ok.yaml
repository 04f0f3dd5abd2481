apiVersion: v1
kind: ConfigMap
metadata: {name: serving}
data: {shards: '2'}
---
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
        image: registry.example/app:1
        command: [vllm, serve, /models/chat, --tensor-parallel-size, $(SHARDS)]
        env:
        - name: SHARDS
          valueFrom:
            configMapKeyRef: {name: serving, key: shards}
        resources:
          limits: {cpu: '4', memory: 32Gi, nvidia.com/gpu: 2}
        volumeMounts:
        - {name: shm, mountPath: /dev/shm}
      volumes:
      - name: shm
        emptyDir: {medium: Memory}
expect: {findings: []}
