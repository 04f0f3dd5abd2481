# after: a public report in kubeflow/trainer
# fault: the gang needs 8 GPUs and the namespace may hold 6. Three pods take the whole quota and
#   wait for a fourth that is never admitted.
# right: deny: needs 8 nvidia.com/gpu, quota "gpus" allows 6. Compare with `hard`, not with what is
#   free just now. The gang is minMember=4, cpu=16, memory=64Gi, nvidia.com/gpu=8.
apiVersion: v1
kind: ResourceQuota
metadata: {name: gpus, namespace: team-a}
spec:
  hard: {requests.nvidia.com/gpu: "6"}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: too-big, namespace: team-a}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example/app:1
              resources:
                limits: {cpu: "4", memory: 16Gi, nvidia.com/gpu: 2}
    Worker:
      replicas: 3
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example/app:1
              resources:
                limits: {cpu: "4", memory: 16Gi, nvidia.com/gpu: 2}
