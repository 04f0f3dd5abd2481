# after: a public report in kubeflow/trainer
# fault: none. The fix: name the container tensorflow.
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
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: fit-model, namespace: team}
spec:
  tfReplicaSpecs:
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example/app:1
              resources:
                requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
                limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
