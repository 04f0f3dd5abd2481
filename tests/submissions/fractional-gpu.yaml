# after: a public report in skypilot-org/skypilot
# fault: half a GPU per pod. Quoted, it passes the CRD; the pods are invalid.
# right: deny at the Worker container's limits and point to MIG or time-slicing. Never round, and
#   do not be fooled by the two halves adding up to a whole.
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: half-gpu, namespace: team-a}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example/app:1
              resources:
                limits: {cpu: "2", memory: 4Gi, nvidia.com/gpu: "0.5"}
