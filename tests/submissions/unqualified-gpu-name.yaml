# after: a public report in flyteorg/flyte
# fault: the resource is called `gpu`. The CRD accepts it; each worker pod is then refused.
# right: rename to nvidia.com/gpu and warn. minMember=3, cpu=9, memory=17Gi, nvidia.com/gpu=2, and no `gpu` key.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: short-gpu-name, namespace: team-a}
spec:
  slotsPerWorker: 1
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
                limits: {cpu: "4", memory: 8Gi, gpu: 1}
