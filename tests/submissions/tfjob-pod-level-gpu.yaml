# after: a public report in kubeflow/kubeflow
# fault: the GPU limit sits on the pod spec, beside `containers`.
# right: `muster check` reports it and `muster fix` puts limits nvidia.com/gpu=1 on container "tensorflow". Then
#   minMember=2, cpu=4, memory=8Gi, nvidia.com/gpu=2. This CRD prunes the block before admission, so the
#   webhook does the same only from last-applied (`kubectl apply --validate=warn`).
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: pod-level-gpu, namespace: team-a}
spec:
  tfReplicaSpecs:
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example/app:1
              resources:
                requests: {cpu: "2", memory: 4Gi}
          resources:
            limits: {nvidia.com/gpu: 1}
