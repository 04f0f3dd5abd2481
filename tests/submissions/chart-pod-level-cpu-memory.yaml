# after: a public fix in pomerium/pomerium-helm
# fault: a chart renders the container's cpu and memory one level too high.
# right: the pod has one container, with no resources of its own: move the block to "app" and warn.
#   A Deployment gets no gang annotations.
apiVersion: apps/v1
kind: Deployment
metadata: {name: chart-output, namespace: team-a}
spec:
  replicas: 1
  selector:
    matchLabels: {app: chart-output}
  template:
    metadata:
      labels: {app: chart-output}
    spec:
      containers:
        - name: app
          image: registry.example/app:1
      resources:
        requests: {cpu: 250m, memory: 256Mi}
        limits: {memory: 512Mi}
