# after: a public report in aws/karpenter-provider-aws (cause inferred)
# fault: A pod asked for two GPUs from a Karpenter pool limited to one-GPU instance types, and no node was ever
#   launched.
# right: warn, naming nvidia.com/gpu.
# note: The log says no type has enough resources; the fix is inferred. The fixed file includes the node that
#   Karpenter then launches; until it exists, muster gives the same warning. A Job stands in for the reporter's own
#   tool.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-a
  labels: {kubernetes.io/hostname: gpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64, node.kubernetes.io/instance-type: g4dn.4xlarge,
    karpenter.sh/nodepool: accelerated}
status:
  capacity: {cpu: '15', memory: 60Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '1'}
  allocatable: {cpu: '15', memory: 60Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '1'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: accelerated}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: standard}
      requirements:
        - key: node.kubernetes.io/instance-type
          operator: In
          values: [g4dn.2xlarge, g4dn.4xlarge]
---
apiVersion: batch/v1
kind: Job
metadata: {name: fit-model, namespace: team}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: accelerated}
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
