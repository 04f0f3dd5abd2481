# A CUDA build of vLLM with a tensor parallel size of 2 asks for no GPU.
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
        image: vllm/vllm-openai:v0.10.0
        command: [vllm, serve, /models/chat, --tensor-parallel-size, '2']
        resources:
          limits: {cpu: '4', memory: 32Gi}
expect: {findings: [warn launcher-mismatch]}
