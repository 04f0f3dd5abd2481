# after: a public report in aws/sagemaker-hyperpod-cli
# fault: none. The fix: ask for the EFA device.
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
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '4', vpc.amazonaws.com/efa: '1'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '4', vpc.amazonaws.com/efa: '1'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-b
  labels: {kubernetes.io/hostname: gpu-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '4', vpc.amazonaws.com/efa: '1'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '4', vpc.amazonaws.com/efa: '1'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: fit-model, namespace: team}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example/app:1
              command: [torchrun, --nnodes=2, --nproc_per_node=4, fit.py]
              env:
                - {name: FI_PROVIDER, value: efa}
              resources:
                requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '4', vpc.amazonaws.com/efa: '1'}
                limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '4', vpc.amazonaws.com/efa: '1'}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    Worker:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example/app:1
              command: [torchrun, --nnodes=2, --nproc_per_node=4, fit.py]
              env:
                - {name: FI_PROVIDER, value: efa}
              resources:
                requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '4', vpc.amazonaws.com/efa: '1'}
                limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '4', vpc.amazonaws.com/efa: '1'}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
