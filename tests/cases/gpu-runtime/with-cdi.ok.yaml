# Any runtime can add the devices.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: nvidia-device-plugin, namespace: kube-system}
spec:
  template:
    spec: {runtimeClassName: nvidia, containers: [{name: main, image: k8s-device-plugin, env: [{name: DEVICE_LIST_STRATEGY, value: cdi-cri}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]
expect: {}
