# after: a public report in kubernetes/kubernetes
# fault: this file is applied twice. The first time the GPU is moved; the second time the pod-level
#   block comes back, and a Job's template may not change.
# right: CREATE: move nvidia.com/gpu=1 to "app". UPDATE: repeat the repair only if that makes the
#   template equal to oldObject's, so the second apply succeeds and the GPU count stays 1.
#   A Job stored before the webhook was installed gets no template patch.
apiVersion: batch/v1
kind: Job
metadata: {name: applied-twice, namespace: team-a}
spec:
  template:
    spec:
      restartPolicy: Never
      resources:
        limits: {nvidia.com/gpu: 1}
      containers:
        - name: app
          image: registry.example/app:1
          resources:
            requests: {cpu: "1", memory: 2Gi}
