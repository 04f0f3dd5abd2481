apiVersion: batch/v1
kind: Job
metadata: {name: evaluate}
spec:
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: model
        image: registry.example/app:1
        command: [vllm, serve, /models/tiny]
        resources:
          limits: {cpu: '4', memory: 32Gi}
      containers:
      - name: main
        image: registry.example/app:1
        command: [python, ask.py, '--url=http://localhost:8000']
        resources:
          limits: {cpu: '4', memory: 32Gi}
expect:
  findings: [warn endless-init]
  says: ["restartPolicy: Always"]
