# A warning. A pod webhook may add the volume to every pod of a namespace, with no label on the pod
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 1
      template:
        spec:
          containers: [{name: pytorch, image: example.com/app:1, volumeMounts: [{name: datasets, mountPath: /data}]}]
