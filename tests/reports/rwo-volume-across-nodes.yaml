# after: a public report in kubeflow/pytorch-operator (cause inferred)
# fault: PyTorch workers placed on a different node from the master stayed in ContainerCreating because of their
#   volume.
# right: warn, naming corpus and ReadWriteOnce.
# note: The reporter blames the volume; its access mode and the fix are inferred. Here each pod fills a node, so they
#   cannot share one.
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
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '1'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '1'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-b
  labels: {kubernetes.io/hostname: gpu-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '1'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '1'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-corpus}
spec:
  capacity: {storage: 100Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: ''
  claimRef: {namespace: team, name: corpus}
  csi: {driver: disks.csi.example, volumeHandle: corpus}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: corpus
  namespace: team
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: ''
  volumeName: pv-corpus
  resources:
    requests: {storage: 100Gi}
status:
  phase: Bound
  accessModes: [ReadWriteOnce]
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
              resources:
                requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
                limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
              volumeMounts:
                - {name: corpus, mountPath: /mnt/corpus}
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: corpus
              persistentVolumeClaim: {claimName: corpus}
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
              resources:
                requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
                limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
              volumeMounts:
                - {name: corpus, mountPath: /mnt/corpus}
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: corpus
              persistentVolumeClaim: {claimName: corpus}
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
