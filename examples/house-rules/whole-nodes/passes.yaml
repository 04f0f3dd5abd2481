# 16 GPUs on two nodes.
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: example.com/train:1.4
          resources:
            limits: {nvidia.com/gpu: 8, cpu: 32, memory: 256Gi}
