# after: a public report in camunda/camunda-platform-helm
# fault: `requests` and `limits` lost an indent; they are siblings of an empty `resources`.
# right: `muster check` reports both keys and `muster fix` nests them, giving requests cpu=2, memory=4Gi
#   and limits nvidia.com/gpu=1. The webhook does the same from last-applied.
apiVersion: batch/v1
kind: Job
metadata: {name: lost-indent, namespace: team-a}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: registry.example/app:1
          resources:
          requests: {cpu: "2", memory: 4Gi}
          limits: {nvidia.com/gpu: 1}
