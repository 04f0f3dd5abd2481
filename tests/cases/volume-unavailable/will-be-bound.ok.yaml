# A class or a volume serves each claim, or files do not show that none does.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}
provisioner: disks.example.com
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: manual}
spec: {storageClassName: manual, accessModes: [ReadWriteOnce], capacity: {storage: 20Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: plain}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: kept}
spec: {claimRef: {name: awaited, namespace: default}, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: wiped}
spec: {storageClassName: local, persistentVolumeReclaimPolicy: Delete, claimRef: {name: old, uid: '1'}, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: bound}
spec: {storageClassName: gone, claimRef: {name: grown, namespace: default, uid: '2'}, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: by-default}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: by-default}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: by-default}}]
expect: {wholeCluster: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: static}
spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: static}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: static}}]
expect: {wholeCluster: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: empty}
spec: {storageClassName: '', accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: empty}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: empty}}]
expect: {wholeCluster: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: awaited}
spec: {storageClassName: other, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: awaited}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: awaited}}]
expect: {wholeCluster: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: in-turn}
spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: in-turn}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: in-turn}}]
expect: {wholeCluster: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: grown}
spec: {storageClassName: gone, volumeName: bound, accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: grown}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: grown}}]
expect: {wholeCluster: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unfilled}
spec: {storageClassName: $CLASS, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: unfilled}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: unfilled}}]
expect: {wholeCluster: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unseen}
spec: {storageClassName: premium, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: unseen}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: unseen}}]
expect: {}
