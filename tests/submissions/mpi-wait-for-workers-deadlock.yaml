# after: a public report in kubeflow/mpi-operator
# fault: the launcher is made only after the workers are ready, yet the operator's gang waits for 3.
# right: warn. minMember=2, cpu=9, memory=33Gi, nvidia.com/gpu=2 (room is kept for the launcher).
#   Under Volcano or coscheduling write both runPolicy.schedulingPolicy.minAvailable and .minResources:
#   with minAvailable=2 alone the operator sums the launcher and one worker.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: late-launcher, namespace: team-a}
spec:
  launcherCreationPolicy: WaitForWorkersReady
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example/app:1
              resources:
                requests: {cpu: "1", memory: 1Gi}
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example/app:1
              resources:
                limits: {cpu: "4", memory: 16Gi, nvidia.com/gpu: 1}
