# The operator's plugin names the class all the same.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: nvidia-device-plugin, namespace: kube-system, labels: {app.kubernetes.io/managed-by: gpu-operator}}
spec:
  template:
    spec: {runtimeClassName: nvidia, containers: [{name: main, image: k8s-device-plugin}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: nvidia-container-toolkit, namespace: kube-system, labels: {app.kubernetes.io/managed-by: gpu-operator}}
spec:
  template:
    spec: {containers: [{name: main, image: container-toolkit, env: [{name: CONTAINERD_SET_AS_DEFAULT, value: 'true'}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]
expect: {}
