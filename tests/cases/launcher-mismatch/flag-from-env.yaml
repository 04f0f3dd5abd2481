# envFrom gives 8 processes, and there are 4 GPUs.
apiVersion: v1
kind: ConfigMap
metadata: {name: knobs}
data: {PROCS: '8'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/app:1
        command: [sh, -c, torchrun --standalone --nproc-per-node=$PROCS train.py]
        envFrom:
        - configMapRef: {name: knobs}
        resources:
          limits: {cpu: '4', memory: 32Gi, nvidia.com/gpu: 4}
        volumeMounts:
        - {name: shm, mountPath: /dev/shm}
      volumes:
      - name: shm
        emptyDir: {medium: Memory}
expect: {findings: [warn launcher-mismatch]}
