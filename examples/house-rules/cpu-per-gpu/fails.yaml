# 12.5 cores for each GPU.
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: example.com/train:1.4
          resources:
            limits: {nvidia.com/gpu: 2, cpu: 25, memory: 64Gi}
