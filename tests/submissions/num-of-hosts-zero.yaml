# after: a public report in ray-project/kuberay
# fault: numOfHosts is 0, so replicas x hosts is no workers. The CRD default fills only an absent field.
# right: set numOfHosts=1 and warn. minMember=3, cpu=5, memory=10Gi.
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: zero-hosts, namespace: team-a}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: head
            image: registry.example/ray:1
            resources:
              limits: {cpu: "1", memory: 2Gi}
  workerGroupSpecs:
    - groupName: cpu
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      numOfHosts: 0
      template:
        spec:
          containers:
            - name: worker
              image: registry.example/ray:1
              resources:
                limits: {cpu: "2", memory: 4Gi}
