# A warning. KAI 0.15 gives it a minimum of 1, so it runs in waves; 0.16 waits for all eight
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: research}
spec:
  resources: {gpu: {quota: 4, limit: 4}, cpu: {quota: -1, limit: -1}, memory: {quota: -1, limit: -1}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: sweep
  labels: {kai.scheduler/queue: research}
spec:
  replicatedJobs:
  - name: trials
    replicas: 8
    template:
      spec:
        backoffLimit: 0
        template:
          spec:
            schedulerName: kai-scheduler
            restartPolicy: Never
            containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
