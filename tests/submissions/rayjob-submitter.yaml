# after: a public fix in ray-project/kuberay
# fault: none in the manifest. The submitter starts after the cluster: counted as a member it
#   deadlocks the gang, and left out of the resources it may find no room.
# right: not a member, but its default requests (500m, 200Mi) are reserved.
#   minMember=3, cpu=5500m, memory=20680Mi.
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: with-submitter, namespace: team-a}
spec:
  entrypoint: python run.py
  submissionMode: K8sJobMode
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: head
              image: registry.example/ray:1
              resources:
                limits: {cpu: "1", memory: 4Gi}
    workerGroupSpecs:
      - groupName: cpu
        replicas: 2
        minReplicas: 2
        maxReplicas: 2
        template:
          spec:
            containers:
              - name: worker
                image: registry.example/ray:1
                resources:
                  limits: {cpu: "2", memory: 8Gi}
