# Each may make pods, has no need to, or may have rights that are not in view.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: editor}
roleRef: {kind: ClusterRole, name: edit}
subjects: [{kind: ServiceAccount, name: editor}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: editor}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: editor}
spec:
  driver: {serviceAccount: editor}
  executor: {instances: 1}
expect: {wholeCluster: true}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: all}
rules: [{apiGroups: ['*'], resources: ['*'], verbs: ['*']}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: wild}
roleRef: {kind: Role, name: all}
subjects: [{kind: ServiceAccount, name: wild}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: wild}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: wild}
spec:
  driver: {serviceAccount: wild}
  executor: {instances: 1}
expect: {wholeCluster: true}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: as-user}
roleRef: {kind: Role, name: all}
subjects: [{kind: User, name: 'system:serviceaccount:default:as-user'}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: as-user}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: as-user}
spec:
  driver: {serviceAccount: as-user}
  executor: {instances: 1}
expect: {wholeCluster: true}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: gathered}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {spark: 'yes'}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: gathered}
roleRef: {kind: ClusterRole, name: gathered}
subjects: [{kind: ServiceAccount, name: gathered}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: gathered}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: gathered}
spec:
  driver: {serviceAccount: gathered}
  executor: {instances: 1}
expect: {wholeCluster: true}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: client}
spec:
  driver: {}
  executor: {instances: 1}
  mode: client
expect: {wholeCluster: true}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: own-token}
spec:
  driver: {}
  executor: {instances: 1}
  sparkConf: {spark.kubernetes.authenticate.driver.oauthTokenFile: /token}
expect: {wholeCluster: true}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: unseen}
spec:
  driver: {}
  executor: {instances: 1}
expect: {}
