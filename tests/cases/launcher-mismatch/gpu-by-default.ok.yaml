# The namespace gives each container a GPU.
apiVersion: v1
kind: LimitRange
metadata: {name: gpus}
spec: {limits: [{type: Container, default: {nvidia.com/gpu: 1}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: server}
spec:
  hostIPC: true
  containers:
    - name: main
      image: vllm/vllm-openai:v0.11
      args: [--model, m]
expect: {}
