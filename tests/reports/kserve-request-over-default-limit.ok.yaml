# after: a public report in kserve/kserve
# fault: none. The fix: state the limits.
# right: no finding.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-a
  labels: {kubernetes.io/hostname: cpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Namespace
metadata: {name: kserve}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: inferenceservice-config, namespace: kserve}
data: {inferenceService: '{"resource": {"cpuLimit": "1", "memoryLimit": "2Gi", "cpuRequest": "1", "memoryRequest": "2Gi"}}'}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata: {name: tabular}
spec:
  supportedModelFormats:
    - {name: sklearn, version: '1', autoSelect: true}
  protocolVersions: [v1, v2]
  containers:
    - {name: kserve-container, image: 'registry.example/app:1'}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: churn, namespace: team}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: https://models.example/churn.joblib
      resources:
        requests: {cpu: '4', memory: 2Gi}
        limits: {cpu: '4', memory: 2Gi}
