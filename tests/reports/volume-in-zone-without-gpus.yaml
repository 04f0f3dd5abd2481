# after: a public report in opendatahub-io/odh-manifests
# fault: A GPU notebook could not be placed because its volume was in a zone with no GPU node.
# right: warn, naming home.
# note: A Job stands in for the reporter's own tool.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-a
  labels: {kubernetes.io/hostname: cpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64, topology.kubernetes.io/zone: zone-a}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-b
  labels: {kubernetes.io/hostname: gpu-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64, topology.kubernetes.io/zone: zone-b}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '1'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', nvidia.com/gpu: '1'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-home}
spec:
  capacity: {storage: 100Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: ''
  claimRef: {namespace: team, name: home}
  csi: {driver: disks.csi.example, volumeHandle: home}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions:
            - key: topology.kubernetes.io/zone
              operator: In
              values: [zone-a]
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: home
  namespace: team
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: ''
  volumeName: pv-home
  resources:
    requests: {storage: 100Gi}
status:
  phase: Bound
  accessModes: [ReadWriteOnce]
---
apiVersion: batch/v1
kind: Job
metadata: {name: fit-model, namespace: team}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example/app:1
          resources:
            requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
            limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '1'}
          volumeMounts:
            - {name: home, mountPath: /mnt/home}
      volumes:
        - name: home
          persistentVolumeClaim: {claimName: home}
