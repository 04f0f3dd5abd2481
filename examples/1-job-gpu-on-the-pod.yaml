# The GPU is on the pod, where Kubernetes 1.33 drops it without a word and 1.34 refuses it.
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      resources:
        limits:
          nvidia.com/gpu: 1
      containers:
        - name: trainer
          image: example.com/trainer:1
          resources:
            requests:
              cpu: "4"
              memory: 16Gi
