# GPUs that are hidden from all that runs, or not asked for.
apiVersion: v1
kind: Pod
metadata: {name: exported}
spec:
  hostIPC: true
  containers:
    - name: main
      command: [bash, -c, 'export CUDA_VISIBLE_DEVICES=0; pip install x || true; python t.py']
      resources: {limits: {nvidia.com/gpu: 4}}
expect: {findings: [warn launcher-mismatch]}
---
apiVersion: v1
kind: Pod
metadata: {name: only-step}
spec:
  hostIPC: true
  containers:
    - name: main
      command: [bash, -c, 'cd /app; CUDA_VISIBLE_DEVICES=0 python t.py']
      resources: {limits: {nvidia.com/gpu: 4}}
expect: {findings: [warn launcher-mismatch]}
---
apiVersion: v1
kind: Pod
metadata: {name: amd}
spec:
  hostIPC: true
  containers:
    - name: main
      env: [{name: HIP_VISIBLE_DEVICES, value: '0,1,2'}]
      resources: {limits: {amd.com/gpu: 2}}
expect: {findings: [warn launcher-mismatch]}
---
apiVersion: v1
kind: Pod
metadata: {name: none}
spec:
  hostIPC: true
  containers:
    - name: main
      image: vllm/vllm-openai:v0.11
      args: [--model, m]
      resources: {limits: {nvidia.com/gpu: 0, rdma/ib: 1}}
expect: {findings: [warn launcher-mismatch]}
---
apiVersion: v1
kind: Pod
metadata: {name: torchrun}
spec:
  hostIPC: true
  containers:
    - name: main
      image: pytorch/pytorch:2.4-cuda12.1
      command: [torchrun, --nproc_per_node, gpu, t.py]
expect: {findings: [warn launcher-mismatch]}
