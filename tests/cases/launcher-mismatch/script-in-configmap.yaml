# The mounted script starts 8 processes on 4 GPUs.
apiVersion: v1
kind: ConfigMap
metadata: {name: scripts}
data:
  run.sh: |
    #!/bin/bash
    set -e
    cd /workspace
    torchrun --standalone --nproc-per-node=8 train.py
---
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes:
      - name: scripts
        configMap: {name: scripts}
      - name: shm
        emptyDir: {medium: Memory}
      containers:
      - name: main
        image: registry.example/app:1
        command: [bash, /scripts/run.sh]
        volumeMounts:
        - {name: scripts, mountPath: /scripts}
        - {name: shm, mountPath: /dev/shm}
        resources:
          limits: {cpu: '4', memory: 32Gi, nvidia.com/gpu: 4}
expect: {findings: [warn launcher-mismatch]}
