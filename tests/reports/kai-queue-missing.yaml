# after: a public report in kai-scheduler/KAI-Scheduler
# fault: A pod stayed Pending under KAI until the queue that the chart had not made was created by hand.
# right: warn, naming vision.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-a
  labels: {kubernetes.io/hostname: gpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: division}
spec:
  resources:
    cpu: {quota: -1, limit: -1, overQuotaWeight: 1}
    gpu: {quota: -1, limit: -1, overQuotaWeight: 1}
    memory: {quota: -1, limit: -1, overQuotaWeight: 1}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: speech}
spec:
  parentQueue: division
  resources:
    cpu: {quota: -1, limit: -1, overQuotaWeight: 1}
    gpu: {quota: -1, limit: -1, overQuotaWeight: 1}
    memory: {quota: -1, limit: -1, overQuotaWeight: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: probe
  namespace: team
  labels: {kai.scheduler/queue: vision}
spec:
  restartPolicy: Never
  schedulerName: kai-scheduler
  containers:
    - name: main
      image: registry.example/app:1
      resources:
        requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
        limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
