# None of these drivers may make its executors.
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: by-default}
spec:
  driver: {}
  executor: {instances: 1}
expect: {wholeCluster: true, findings: [warn missing-rights], says: ['"default"']}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: unbound}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: unbound}
spec:
  driver: {serviceAccount: unbound}
  executor: {instances: 1}
expect: {wholeCluster: true, findings: [warn missing-rights], says: [unbound]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [''], resources: [pods], verbs: [get, list, watch]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reader}
roleRef: {kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: reader}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: reader}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: reader}
spec:
  driver: {serviceAccount: reader}
  executor: {instances: 1}
expect: {wholeCluster: true, findings: [warn missing-rights], says: ['"reader" create pods']}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: named}
rules: [{apiGroups: [''], resources: [pods], verbs: [create, get, watch], resourceNames: [one]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: named}
roleRef: {kind: Role, name: named}
subjects: [{kind: ServiceAccount, name: named}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: named}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: named}
spec:
  driver: {serviceAccount: named}
  executor: {instances: 1}
expect: {wholeCluster: true, findings: [warn missing-rights]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: other-group}
rules: [{apiGroups: [apps], resources: ['*'], verbs: [create, get, watch]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: other-group}
roleRef: {kind: Role, name: other-group}
subjects: [{kind: ServiceAccount, name: other-group}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: other-group}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: other-group}
spec:
  driver: {serviceAccount: other-group}
  executor: {instances: 1}
expect: {wholeCluster: true, findings: [warn missing-rights]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: elsewhere, namespace: other}
roleRef: {kind: ClusterRole, name: edit}
subjects: [{kind: ServiceAccount, name: elsewhere, namespace: default}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: elsewhere}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: elsewhere}
spec:
  driver: {serviceAccount: elsewhere}
  executor: {instances: 1}
expect: {wholeCluster: true, findings: [warn missing-rights]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: namesake}
roleRef: {kind: ClusterRole, name: edit}
subjects: [{kind: ServiceAccount, name: namesake, namespace: other}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: namesake}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: namesake}
spec:
  driver: {serviceAccount: namesake}
  executor: {instances: 1}
expect: {wholeCluster: true, findings: [warn missing-rights]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: absent}
spec:
  driver: {serviceAccount: absent}
  executor: {instances: 1}
expect: {wholeCluster: true, findings: [warn missing-reference]}
