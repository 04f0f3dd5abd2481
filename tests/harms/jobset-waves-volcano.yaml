# Not wired, and admitted with a warning. Nothing says that the eight Jobs need each other, and without our group Volcano runs them in waves
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec:
  capability: {nvidia.com/gpu: 4}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: sweep}
spec:
  replicatedJobs:
  - name: trials
    replicas: 8
    template:
      spec:
        backoffLimit: 0
        template:
          metadata:
            annotations: {scheduling.volcano.sh/queue-name: research}
          spec:
            schedulerName: volcano
            restartPolicy: Never
            containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
