# These name the class, use no NVIDIA GPU, or get the class from KAI.
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: nvidia}
handler: nvidia
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: nvidia-device-plugin, namespace: kube-system}
spec:
  template:
    spec: {runtimeClassName: nvidia, containers: [{name: main, image: k8s-device-plugin}]}
---
apiVersion: v1
kind: Pod
metadata: {name: named}
spec:
  containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]
  runtimeClassName: nvidia
expect: {}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu}
spec:
  containers: [{name: main, image: app}]
expect: {}
---
apiVersion: v1
kind: Pod
metadata: {name: amd}
spec:
  containers: [{name: main, image: app, resources: {limits: {amd.com/gpu: 1}}}]
expect: {}
---
apiVersion: v1
kind: Pod
metadata: {name: kai}
spec:
  containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]
  schedulerName: kai-scheduler
expect: {}
