# The cluster's one class is another.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: standard}
provisioner: disk.example.com
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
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
expect: {wholeCluster: true, findings: [warn volume-unavailable], says: [no StorageClass]}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: tasks}
spec:
  volumes:
    - {mountPath: /a, volumeClaimName: absent}
    - mountPath: /b
      volumeClaim: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  tasks: [{name: a, replicas: 1, template: {spec: {containers: [{name: main, image: app}]}}}]
expect:
  wholeCluster: true
  findings: [warn volume-unavailable, warn volume-unavailable]
  says: [absent, /b]
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: on-demand}
spec:
  driver: {cores: 2}
  executor: {instances: 1, cores: 3}
  mode: client
  sparkConf:
    spark.kubernetes.executor.volumes.persistentVolumeClaim.scratch.options.claimName: OnDemand
    spark.kubernetes.executor.volumes.persistentVolumeClaim.scratch.options.storageClass: fast
    spark.kubernetes.executor.volumes.persistentVolumeClaim.scratch.options.sizeLimit: 1Gi
expect: {wholeCluster: true, findings: [warn volume-unavailable], says: [scratch]}
