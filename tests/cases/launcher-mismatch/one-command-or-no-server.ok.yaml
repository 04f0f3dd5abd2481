# The variable is not for all that runs, or no server starts.
apiVersion: v1
kind: Pod
metadata: {name: one-step}
spec:
  hostIPC: true
  containers:
    - name: main
      command: [bash, -c, 'CUDA_VISIBLE_DEVICES=0 python prep.py && make train']
      resources: {limits: {nvidia.com/gpu: 4}}
expect: {}
---
apiVersion: v1
kind: Pod
metadata: {name: last-step}
spec:
  hostIPC: true
  containers:
    - name: main
      command: [bash, -c, 'make train; export CUDA_VISIBLE_DEVICES=0; python score.py']
      resources: {limits: {nvidia.com/gpu: 4}}
expect: {}
---
apiVersion: v1
kind: Pod
metadata: {name: sourced}
spec:
  hostIPC: true
  containers:
    - name: main
      command: [bash, -c, 'source /opt/gpus.sh; python t.py']
      env: [{name: CUDA_VISIBLE_DEVICES, value: '0'}]
      resources: {limits: {nvidia.com/gpu: 4}}
expect: {}
---
apiVersion: v1
kind: Pod
metadata: {name: not-amd}
spec:
  hostIPC: true
  containers:
    - name: main
      env: [{name: HIP_VISIBLE_DEVICES, value: '7'}]
      resources: {limits: {nvidia.com/gpu: 4}}
expect: {}
---
apiVersion: v1
kind: Pod
metadata: {name: help}
spec:
  hostIPC: true
  containers:
    - name: main
      image: vllm/vllm-openai:v0.11
      args: [--help]
expect: {}
