# 2 cpu and 3 are over 4. The driver can work with one executor of five.
apiVersion: v1
kind: ResourceQuota
metadata: {name: small}
spec: {hard: {requests.cpu: 4}}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: stuck}
spec:
  driver: {cores: 2}
  executor: {instances: 1, cores: 3}
expect: {findings: [warn gang-over-quota], says: [the driver and one executor need 5 cpu]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: in-turn}
spec:
  driver: {cores: 2}
  executor: {instances: 5, cores: 2}
expect: {}
