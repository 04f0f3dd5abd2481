# A warning. With no gang scheduler nothing reads minAvailable, and both pods run
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  runPolicy:
    schedulingPolicy: {minAvailable: 4}
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          containers: [{name: pytorch, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
