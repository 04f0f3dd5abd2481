# after: a public report in kubeflow/katib
# fault: none in the manifest. Katib adds a collector to the primary pod, with requests the user
#   never wrote (stock config: 50m, 10Mi, 500Mi of ephemeral storage).
# right: no resource patch. One trial, with one collector on the master: minMember=2, cpu=4050m,
#   memory=8202Mi, ephemeral-storage=500Mi, nvidia.com/gpu=2.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: with-collector, namespace: team-a}
spec:
  parallelTrialCount: 2
  maxTrialCount: 6
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters:
    - {name: rate, parameterType: double, feasibleSpace: {min: "0.001", max: "0.1"}}
  metricsCollectorSpec:
    collector: {kind: StdOut}
  trialTemplate:
    primaryContainerName: pytorch
    primaryPodLabels: {training.kubeflow.org/job-role: master}
    trialParameters:
      - {name: rate, reference: rate}
    trialSpec:
      apiVersion: kubeflow.org/v1
      kind: PyTorchJob
      spec:
        pytorchReplicaSpecs:
          Master:
            replicas: 1
            template:
              spec:
                containers:
                  - name: pytorch
                    image: registry.example/app:1
                    command: [python, run.py, "--rate=${trialParameters.rate}"]
                    resources:
                      limits: {cpu: "2", memory: 4Gi, nvidia.com/gpu: 1}
          Worker:
            replicas: 1
            template:
              spec:
                containers:
                  - name: pytorch
                    image: registry.example/app:1
                    command: [python, run.py, "--rate=${trialParameters.rate}"]
                    resources:
                      limits: {cpu: "2", memory: 4Gi, nvidia.com/gpu: 1}
