apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: pytorch
            image: registry.example/app:1
            resources:
              limits: {cpu: '4', memory: 32Gi, nvidia.com/gpu: 1}
    Worker:
      replicas: 3
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: pytorch
            image: registry.example/app:1
            resources:
              limits: {cpu: '4', memory: 32Gi, nvidia.com/gpu: 1}
expect:
  findings: [warn invalid-roles]
  says: ["exactly one Master"]
