# A controller adds the key.
apiVersion: v1
kind: Secret
metadata:
  name: login
  annotations: {secret-generator.v1.mittwald.de/autogenerate: password}
stringData: {user: u}
---
apiVersion: v1
kind: Pod
metadata: {name: client}
spec:
  hostIPC: true
  containers:
    - name: main
      env: [{name: A, valueFrom: {secretKeyRef: {name: login, key: password}}}]
expect: {wholeCluster: true}
