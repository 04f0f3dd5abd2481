# Each claim names a volume that it does not get.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: disks, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}
provisioner: disk.example.com
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: plain}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: classless}
spec: {volumeName: plain, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: classless}
spec:
  hostIPC: true
  containers:
    - name: main
      image: app
  volumes: [{name: data, persistentVolumeClaim: {claimName: classless}}]
expect: {wholeCluster: true, findings: [warn volume-unavailable], says: [default class]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: kept}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, claimRef: {namespace: default, name: other}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: second}
spec: {volumeName: kept, storageClassName: '', accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  hostIPC: true
  containers:
    - name: main
      image: app
  volumes: [{name: data, persistentVolumeClaim: {claimName: second}}]
expect: {wholeCluster: true, findings: [warn volume-unavailable], says: [another claim]}
