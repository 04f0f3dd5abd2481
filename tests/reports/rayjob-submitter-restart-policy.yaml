# after: a public report in ray-project/kuberay
# fault: A RayJob's own submitter template had no restartPolicy, so the Job was refused and only the operator's log
#   said so.
# right: deny, naming restartPolicy.
# note: The commenter also left out the container's name; only one fault is kept. A repair would do as well as a
#   denial.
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
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: fit-model, namespace: team}
spec:
  entrypoint: python fit.py
  submitterPodTemplate:
    spec:
      containers:
        - name: submitter
          image: registry.example/app:1
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {cpu: 500m, memory: 1Gi}
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: head
              image: registry.example/app:1
              resources:
                requests: {cpu: '2', memory: 8Gi}
                limits: {cpu: '2', memory: 8Gi}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 1
        minReplicas: 1
        maxReplicas: 1
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: worker
                image: registry.example/app:1
                resources:
                  requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
                  limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
