# The webhook lists no queues, since the submitter may have no right to. The command line, which reads with the user's rights, may
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: tenant-a-trading}
spec:
  capability: {nvidia.com/gpu: 8}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: tenant-b-genomics}
spec:
  capability: {nvidia.com/gpu: 8}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  schedulerName: volcano
  queue: mine
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        restartPolicy: Never
        containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
