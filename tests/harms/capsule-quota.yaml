# No denial. `hard` is the tenant's 16 less the 14 that its other namespaces use just now, so the job only waits
apiVersion: v1
kind: ResourceQuota
metadata:
  name: capsule-vision-0
  labels: {projectcapsule.dev/tenant: vision, capsule.clastix.io/resource-quota: "0"}
  annotations:
    quota.capsule.clastix.io/hard-requests.nvidia.com_gpu: "16"
    quota.capsule.clastix.io/used-requests.nvidia.com_gpu: "14"
  ownerReferences: [{apiVersion: capsule.clastix.io/v1beta2, kind: Tenant, name: vision, uid: 5d1c0e1a-0000-4000-8000-000000000001, controller: true}]
spec:
  hard: {requests.nvidia.com/gpu: 2}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 4}}}]
