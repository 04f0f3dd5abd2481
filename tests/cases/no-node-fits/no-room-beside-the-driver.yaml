# 2 cpu and 3 do not fit in 4.
apiVersion: v1
kind: Node
metadata: {name: only, labels: {pool: only}}
status: {allocatable: {cpu: 4, memory: 32Gi}}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: fixed}
spec:
  driver: {cores: 2}
  executor: {instances: 1, cores: 3}
expect: {findings: [warn no-node-fits], says: [one executor needs 3 cpu, has 4, the driver holds 2]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: from-none}
spec:
  driver: {cores: 2}
  executor: {cores: 3}
  dynamicAllocation: {enabled: true}
expect: {findings: [warn no-node-fits], says: [one executor needs 3 cpu, has 4, the driver holds 2]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: in-turn}
spec:
  driver: {cores: 2}
  executor: {instances: 5, cores: 2}
expect: {}
