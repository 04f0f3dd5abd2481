# Secrets that a volume is mounted with, and what Spark adds to its pods.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: default}
roleRef: {kind: ClusterRole, name: edit}
subjects: [{kind: ServiceAccount, name: default}]
---
apiVersion: v1
kind: Pod
metadata: {name: csi}
spec:
  containers: [{name: main, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
  volumes: [{name: data, csi: {driver: store, nodePublishSecretRef: {name: vault-login}}}]
expect: {wholeCluster: true, findings: [warn missing-config], says: [vault-login]}
---
apiVersion: v1
kind: Pod
metadata: {name: azure}
spec:
  containers: [{name: main, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
  volumes: [{name: data, azureFile: {shareName: a, secretName: share-key}}]
expect: {wholeCluster: true, findings: [warn missing-config], says: [share-key]}
---
apiVersion: v1
kind: Pod
metadata: {name: unmounted}
spec:
  containers: [{name: main, image: app}]
  volumes: [{name: data, csi: {driver: store, nodePublishSecretRef: {name: vault-login}}}]
expect: {wholeCluster: true}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: secret}
spec:
  driver: {secrets: [{name: bucket-key, path: /key}]}
  executor: {instances: 1}
expect: {wholeCluster: true, findings: [warn missing-config], says: [bucket-key]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: config}
spec:
  driver: {}
  executor: {instances: 1, configMaps: [{name: tuning, path: /tuning}]}
expect: {wholeCluster: true, findings: [warn missing-config], says: [tuning]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: variable}
spec:
  driver: {}
  executor: {instances: 1}
  sparkConf: {spark.kubernetes.driver.secretKeyRef.PASSWORD: 'db-login:password'}
expect: {wholeCluster: true, findings: [warn missing-config], says: [db-login]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: claim}
spec:
  driver: {}
  executor: {instances: 1}
  sparkConf: {spark.kubernetes.executor.volumes.persistentVolumeClaim.data.options.claimName: shuffle}
expect: {wholeCluster: true, findings: [warn volume-unavailable], says: [shuffle]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: on-demand}
spec:
  driver: {}
  executor: {instances: 1}
  sparkConf: {spark.kubernetes.executor.volumes.persistentVolumeClaim.data.options.claimName: OnDemand}
expect: {wholeCluster: true}
