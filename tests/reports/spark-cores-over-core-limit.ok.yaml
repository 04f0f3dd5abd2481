# after: a public report in kubeflow/spark-operator
# fault: none. The fix: set coreRequest.
# right: no finding.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-a
  labels: {kubernetes.io/hostname: cpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: etl-driver, namespace: team}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: etl-driver, namespace: team}
rules:
  - apiGroups: ['']
    resources: [pods, services, configmaps, persistentvolumeclaims]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: etl-driver, namespace: team}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: etl-driver}
subjects:
  - {kind: ServiceAccount, name: etl-driver, namespace: team}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: nightly-etl, namespace: team}
spec:
  type: Python
  mode: cluster
  image: registry.example/app:1
  mainApplicationFile: local:///app/etl.py
  sparkVersion: 3.5.3
  driver: {cores: 1, memory: 2g, serviceAccount: etl-driver, coreLimit: 600m, coreRequest: 500m}
  executor: {instances: 2, cores: 2, memory: 4g}
