# after: a public fix in GoogleCloudPlatform/cluster-toolkit (cause inferred)
# fault: A JAX job that used only part of a TPU slice was scheduled and then crashed on connection timeouts.
# right: warn, naming 4x4.
# note: From a reviewer's test case, not a user's report; the manifest's shape and the fix are inferred.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: tpu-0
  labels: {kubernetes.io/hostname: tpu-0, kubernetes.io/os: linux, kubernetes.io/arch: amd64, cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice,
    cloud.google.com/gke-tpu-topology: 4x4, cloud.google.com/gke-nodepool: slice-a}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Node
metadata:
  name: tpu-1
  labels: {kubernetes.io/hostname: tpu-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64, cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice,
    cloud.google.com/gke-tpu-topology: 4x4, cloud.google.com/gke-nodepool: slice-a}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Node
metadata:
  name: tpu-2
  labels: {kubernetes.io/hostname: tpu-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64, cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice,
    cloud.google.com/gke-tpu-topology: 4x4, cloud.google.com/gke-nodepool: slice-a}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Node
metadata:
  name: tpu-3
  labels: {kubernetes.io/hostname: tpu-3, kubernetes.io/os: linux, kubernetes.io/arch: amd64, cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice,
    cloud.google.com/gke-tpu-topology: 4x4, cloud.google.com/gke-nodepool: slice-a}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110', google.com/tpu: '4'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: fit-model, namespace: team}
spec:
  replicatedJobs:
    - name: hosts
      replicas: 1
      template:
        spec:
          parallelism: 2
          completions: 2
          completionMode: Indexed
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice, cloud.google.com/gke-tpu-topology: 4x4}
              containers:
                - name: main
                  image: registry.example/app:1
                  command: [python, fit_jax.py]
                  resources:
                    requests: {cpu: '4', memory: 16Gi, google.com/tpu: '4'}
                    limits: {cpu: '4', memory: 16Gi, google.com/tpu: '4'}
