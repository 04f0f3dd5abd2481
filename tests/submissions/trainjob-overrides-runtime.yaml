# after: a public report in kubeflow/trainer
# fault: none in the manifest. Sizing from the runtime's template gives cpu=4, memory=8Gi, no GPU.
# right: resourcesPerNode wins. minMember=4, cpu=32, memory=128Gi, nvidia.com/gpu=8. If the runtime
#   cannot be read, say the total is incomplete: a runtime can add pods and containers.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainingRuntime
metadata: {name: small, namespace: team-a}
spec:
  mlPolicy: {numNodes: 1, torch: {}}
  podGroupPolicy: {volcano: {}}
  template:
    spec:
      replicatedJobs:
        - name: node
          template:
            metadata:
              labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}
            spec:
              template:
                spec:
                  containers:
                    - name: node
                      image: registry.example/app:1
                      resources:
                        requests: {cpu: "1", memory: 2Gi}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: bigger-nodes, namespace: team-a}
spec:
  runtimeRef: {apiGroup: trainer.kubeflow.org, kind: TrainingRuntime, name: small}
  trainer:
    numNodes: 4
    resourcesPerNode:
      requests: {cpu: "8", memory: 32Gi}
      limits: {nvidia.com/gpu: 2}
