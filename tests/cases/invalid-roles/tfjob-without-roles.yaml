apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: train}
spec:
  runPolicy: {cleanPodPolicy: None}
  tfReplicaSpecs: {}
expect:
  findings: [deny invalid-roles]
  says: ["no replica specs"]
