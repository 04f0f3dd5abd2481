apiVersion: v1
kind: Pod
metadata:
  name: embed
  labels: {kai.scheduler/queue: research}
  annotations: {gpu-memory: '8000'}
spec:
  schedulerName: kai-scheduler
  containers:
  - name: main
    image: registry.example/app:1
    resources:
      limits: {cpu: '4', memory: 32Gi}
expect: {}
