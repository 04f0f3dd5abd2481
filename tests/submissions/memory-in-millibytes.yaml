# after: a public report in kubernetes/kubernetes
# fault: memory 512m is about half a byte. It is accepted and the pod never starts.
# right: deny, naming container "app" and suggesting 512Mi; do not guess the unit in a patch.
#   Container "helper" must not be denied: 1.1Gi reaches a webhook as 1181116006400m, so judge
#   the size and not the suffix.
apiVersion: v1
kind: Pod
metadata: {name: millibytes, namespace: team-a}
spec:
  containers:
    - name: app
      image: registry.example/app:1
      resources:
        limits: {memory: 512m}
    - name: helper
      image: registry.example/helper:1
      resources:
        limits: {memory: 1.1Gi}
