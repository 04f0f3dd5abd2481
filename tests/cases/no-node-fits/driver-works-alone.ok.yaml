# With a local master no executor is made.
apiVersion: v1
kind: Node
metadata: {name: only}
status: {allocatable: {cpu: 4, memory: 64Gi, pods: 110}}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: alone}
spec:
  driver: {cores: 2}
  executor: {instances: 1, cores: 3}
  sparkConf: {spark.kubernetes.driver.master: 'local[*]'}
expect: {}
