# Not wired without muster.dev/gang: "true" or another sign that the pods need each other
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
          spec:
            schedulerName: yunikorn
            restartPolicy: Never
            containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: sweep-2}
spec:
  replicatedJobs:
  - name: trials
    replicas: 8
    template:
      spec:
        backoffLimit: 0
        template:
          spec:
            schedulerName: koord-scheduler
            restartPolicy: Never
            containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
