# after: a public report in AI-Hypercomputer/xpk
# fault: none. The fix: cover cpu and memory in the ClusterQueue.
# right: no finding.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: tpu-0
  labels: {kubernetes.io/hostname: tpu-0, kubernetes.io/os: linux, kubernetes.io/arch: amd64, cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice,
    cloud.google.com/gke-tpu-topology: 2x2, cloud.google.com/gke-nodepool: slice-a}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: shared-pool}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [google.com/tpu, cpu, memory]
      flavors:
        - name: standard
          resources:
            - {name: google.com/tpu, nominalQuota: '4'}
            - {name: cpu, nominalQuota: '9999'}
            - {name: memory, nominalQuota: 9999Gi}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: training, namespace: team}
spec: {clusterQueue: shared-pool}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: fit-model
  namespace: team
  labels: {kueue.x-k8s.io/queue-name: training}
spec:
  suspend: true
  replicatedJobs:
    - name: hosts
      replicas: 1
      template:
        spec:
          parallelism: 1
          completions: 1
          completionMode: Indexed
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice, cloud.google.com/gke-tpu-topology: 2x2}
              containers:
                - name: main
                  image: registry.example/app:1
                  command: [python, fit_jax.py]
                  resources:
                    requests: {cpu: '4', memory: 16Gi, google.com/tpu: '4'}
                    limits: {cpu: '4', memory: 16Gi, google.com/tpu: '4'}
