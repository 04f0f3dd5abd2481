# 4 GPUs are named, and the container has 2.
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
        command: [python, train.py]
        env:
        - {name: CUDA_VISIBLE_DEVICES, value: '0,1,2,3'}
        resources:
          limits: {cpu: '4', memory: 32Gi, nvidia.com/gpu: 2}
        volumeMounts:
        - {name: shm, mountPath: /dev/shm}
      volumes:
      - name: shm
        emptyDir: {medium: Memory}
expect: {findings: [warn launcher-mismatch]}
