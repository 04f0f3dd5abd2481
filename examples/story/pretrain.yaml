# Twelve GPUs, in a queue that can never have more than eight.
apiVersion: batch/v1
kind: Job
metadata:
  name: pretrain
  labels: {kueue.x-k8s.io/queue-name: training}
spec:
  suspend: true  # as Kueue's webhook would make it
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: example.com/trainer:1
          resources:
            limits: {nvidia.com/gpu: 4}
