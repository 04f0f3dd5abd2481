# after: a public report in kubeflow/pytorch-operator
# fault: none. The fix: use a ReadWriteMany volume.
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
  accessModes: [ReadWriteMany]
  storageClassName: ''
  claimRef: {namespace: team, name: corpus}
  csi: {driver: files.csi.example, volumeHandle: corpus}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: corpus
  namespace: team
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  accessModes: [ReadWriteMany]
  storageClassName: ''
  volumeName: pv-corpus
  resources:
    requests: {storage: 100Gi}
status:
  phase: Bound
  accessModes: [ReadWriteMany]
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
