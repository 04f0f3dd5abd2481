# Nothing ends it.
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
            limits: {nvidia.com/gpu: 8, cpu: 32, memory: 256Gi}
