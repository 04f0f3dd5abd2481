apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: chat}
spec:
  replicas: 1
  strategy:
    canary:
      steps:
      - {setWeight: 50}
      - pause: {}
  selector:
    matchLabels: {app: chat}
  template:
    metadata:
      labels: {app: chat}
    spec:
      containers:
      - {name: main, image: 'registry.example/app:1'}
      resources:
        limits: {nvidia.com/gpu: 1}
expect: {findings: [repair pod-level-resources], at: [spec.template.spec.resources], gang: null}
---
# Unlike most CRDs, its schema takes a fractional number.
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: half-a-core}
spec: &same
  template: {spec: {containers: [{name: main, image: example.com/ml, resources: {requests: {cpu: 0.5}}}]}}
expect: {spec: *same}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: by-reference}
spec: &same
  replicas: 3
  workloadRef: {apiVersion: apps/v1, kind: Deployment, name: chat}
expect: {spec: *same, gang: null}
