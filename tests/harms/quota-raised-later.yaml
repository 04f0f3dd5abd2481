# A warning, since the Job and the quota in its way are of one release. Without that it is still denied
apiVersion: v1
kind: ResourceQuota
metadata:
  name: gpus
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: train, meta.helm.sh/release-namespace: default}
spec:
  hard: {requests.nvidia.com/gpu: 2}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: train, meta.helm.sh/release-namespace: default}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: gpus
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: train, meta.helm.sh/release-namespace: default}
spec:
  hard: {requests.nvidia.com/gpu: 8}
