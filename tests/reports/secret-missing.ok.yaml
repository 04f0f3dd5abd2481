# after: a public report in ai-runway/airunway
# fault: none. The fix: create the Secret in the namespace.
# right: no finding.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-a
  labels: {kubernetes.io/hostname: gpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Secret
metadata: {name: unrelated, namespace: team}
stringData: {value: placeholder}
---
apiVersion: v1
kind: Secret
metadata: {name: hub-login, namespace: team}
stringData: {value: placeholder}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat-model, namespace: team}
spec:
  replicas: 1
  selector:
    matchLabels: {app: chat-model}
  template:
    metadata:
      labels: {app: chat-model}
    spec:
      containers:
        - name: main
          image: registry.example/app:1
          env:
            - name: HUB_LOGIN
              valueFrom:
                secretKeyRef: {name: hub-login, key: value}
          resources:
            requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
            limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
