# A node that a pool adds may bring its own volumes.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: any}
spec: {template: {spec: {requirements: []}}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: data}
spec:
  hostIPC: true
  containers:
    - name: main
      image: app
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
expect: {wholeCluster: true}
