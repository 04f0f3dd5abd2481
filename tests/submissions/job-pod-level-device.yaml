# after: a public report in intel/intel-device-plugins-for-kubernetes
# fault: a device limit is at pod level, where only cpu, memory and hugepages are legal.
# right: allow with a warning. The block names a device, so all of it moves to container "app":
#   limits amd.com/gpu=1, memory=8Gi.
apiVersion: batch/v1
kind: Job
metadata: {name: pod-level-device, namespace: team-a}
spec:
  template:
    spec:
      restartPolicy: Never
      resources:
        limits: {amd.com/gpu: 1, memory: 8Gi}
      containers:
        - name: app
          image: registry.example/app:1
