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
        resources:
          limits: {cpu: '4', memory: 64Gi, nvidia.com/gpu: 1}
expect: {}
