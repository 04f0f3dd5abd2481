# Nothing shows what the default is.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: nvidia-device-plugin, namespace: kube-system, labels: {app.kubernetes.io/managed-by: gpu-operator}}
spec:
  template:
    spec: {runtimeClassName: nvidia, containers: [{name: main, image: k8s-device-plugin}]}
---
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]
expect: {}
