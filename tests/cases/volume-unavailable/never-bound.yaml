# No class makes a volume for these claims, and no free volume would do.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gp3}
provisioner: ebs.csi.aws.com
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: small}
spec: {storageClassName: local, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: released}
spec: {storageClassName: kept, claimRef: {name: old, namespace: default, uid: '1'}, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: misspelt}
spec: {storageClassName: fasst, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: misspelt}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: misspelt}}]
expect: {wholeCluster: true, findings: [warn volume-unavailable], says: ['did you mean "fast"']}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: no-default}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: no-default}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: no-default}}]
expect: {wholeCluster: true, findings: [warn volume-unavailable], says: [none is the default]}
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
expect: {wholeCluster: true, findings: [warn volume-unavailable]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: too-large}
spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: too-large}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: too-large}}]
expect: {wholeCluster: true, findings: [warn volume-unavailable], says: [makes no volumes, 20Gi]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other-mode}
spec: {storageClassName: local, accessModes: [ReadWriteMany], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: other-mode}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: other-mode}}]
expect: {wholeCluster: true, findings: [warn volume-unavailable]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: taken}
spec: {storageClassName: kept, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: taken}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: taken}}]
expect: {wholeCluster: true, findings: [warn volume-unavailable]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shared-disk}
spec: {storageClassName: gp3, accessModes: [ReadWriteMany], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: shared-disk}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: shared-disk}}]
expect: {wholeCluster: true, findings: [warn volume-unavailable], says: [EBS]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other-class}
spec: {storageClassName: fast, volumeName: small, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: other-class}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: other-class}}]
expect: {findings: [warn volume-unavailable], says: [the same storageClassName]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: outgrown}
spec: {volumeName: small, accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: outgrown}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: outgrown}}]
expect: {findings: [warn volume-unavailable], says: [20Gi]}
