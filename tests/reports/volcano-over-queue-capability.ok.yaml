# after: a public report in volcano-sh/volcano
# fault: none. The fix: raise the queue's capability.
# right: no finding.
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
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec:
  weight: 1
  capability: {cpu: '32', memory: 128Gi, nvidia.com/gpu: '8'}
status: {state: Open}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: fit-model, namespace: team}
spec:
  schedulerName: volcano
  queue: research
  minAvailable: 2
  tasks:
    - name: small
      replicas: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example/app:1
              resources:
                requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}
                limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    - name: large
      replicas: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example/app:1
              resources:
                requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '5'}
                limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '5'}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
