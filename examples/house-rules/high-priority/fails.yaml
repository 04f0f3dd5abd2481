# It is in a team's namespace.
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  namespace: team-a
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: high
      containers:
        - name: main
          image: example.com/train:1.4
          resources:
            limits: {nvidia.com/gpu: 8, cpu: 32, memory: 256Gi}
