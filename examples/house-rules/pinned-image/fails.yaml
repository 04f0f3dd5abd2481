# An image with no tag is the latest.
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
          image: example.com:5000/train
          resources:
            limits: {nvidia.com/gpu: 8, cpu: 32, memory: 256Gi}
