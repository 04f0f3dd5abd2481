# after: a public fix in kubeflow/mpi-operator
# fault: none in the manifest. With minAvailable below the pod count and equal priorities, a
#   calculator may pick the wrong pods, or miss workers that state only limits.
# right: the launcher first, then 2 workers, the same on every run.
#   minMember=3, cpu=17 (1+2x8), memory=66Gi (2+2x32), nvidia.com/gpu=4.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: partial-gang, namespace: team-a}
spec:
  runPolicy:
    schedulingPolicy: {minAvailable: 3}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example/app:1
              resources:
                requests: {cpu: "1", memory: 2Gi}
    Worker:
      replicas: 4
      template:
        spec:
          containers:
            - name: worker
              image: registry.example/app:1
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 2}
