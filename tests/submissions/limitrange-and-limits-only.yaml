# after: a public report in kubernetes-sigs/kueue
# fault: none in the manifest. Applying the LimitRange before copying limits to requests gives
#   cpu=4, memory=4Gi; ignoring the LimitRange gives cpu=6, memory=12Gi.
# right: "app" requests its limits (3, 6Gi); "helper" takes defaultRequest (1, 1Gi).
#   minMember=2, cpu=8, memory=14Gi.
apiVersion: v1
kind: LimitRange
metadata: {name: defaults, namespace: team-a}
spec:
  limits:
    - type: Container
      defaultRequest: {cpu: "1", memory: 1Gi}
      default: {cpu: "2", memory: 2Gi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: limits-only, namespace: team-a}
spec:
  parallelism: 2
  completions: 2
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: registry.example/app:1
          resources:
            limits: {cpu: "3", memory: 6Gi}
        - name: helper
          image: registry.example/helper:1
