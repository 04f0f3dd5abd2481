# after: a public report in kubeflow/kubeflow
# fault: A TFJob had no pods after nine days, because its service account did not exist in that namespace.
# right: warn, naming data-editor.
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
apiVersion: v1
kind: ServiceAccount
metadata: {name: default, namespace: team}
---
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: fit-model, namespace: team}
spec:
  tfReplicaSpecs:
    Worker:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          serviceAccountName: data-editor
          containers:
            - name: tensorflow
              image: registry.example/app:1
              resources:
                requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
                limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
