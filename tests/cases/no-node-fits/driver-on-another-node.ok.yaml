# The driver can take the small node.
apiVersion: v1
kind: Node
metadata: {name: large, labels: {pool: large}}
status: {allocatable: {cpu: 4, memory: 32Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: small, labels: {pool: small}}
status: {allocatable: {cpu: 2, memory: 32Gi}}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: apart}
spec:
  driver: {cores: 2}
  executor: {instances: 1, cores: 3}
expect: {}
