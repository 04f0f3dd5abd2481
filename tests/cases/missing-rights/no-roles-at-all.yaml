# The whole cluster has no role.
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: bare}
spec:
  driver: {cores: 2}
  executor: {instances: 1, cores: 3}
expect: {wholeCluster: true, findings: [warn missing-rights]}
