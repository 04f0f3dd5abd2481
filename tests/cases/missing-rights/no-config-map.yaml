# From Spark 3.1 the driver makes a ConfigMap for its executors.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: pods}
rules: [{apiGroups: [''], resources: [pods], verbs: ['*']}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: pods}
roleRef: {kind: Role, name: pods}
subjects: [{kind: ServiceAccount, name: default}]
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: new}
spec:
  driver: {cores: 2}
  executor: {instances: 1, cores: 3}
  sparkVersion: 3.5.3
expect: {wholeCluster: true, findings: [warn missing-rights], says: [create configmaps]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: old}
spec:
  driver: {cores: 2}
  executor: {instances: 1, cores: 3}
  sparkVersion: 3.0.3
expect: {wholeCluster: true}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: without}
spec:
  driver: {cores: 2}
  executor: {instances: 1, cores: 3}
  sparkVersion: 3.5.3
  sparkConf: {spark.kubernetes.executor.disableConfigMap: 'true'}
expect: {wholeCluster: true}
