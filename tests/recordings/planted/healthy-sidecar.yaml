# at: 2026-12-31T03:28:51Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    labels:
      kubernetes.io/metadata.name: healthy-sidecar
    name: healthy-sidecar
    resourceVersion: '284'
    uid: 44e42ca0-936d-408d-b7cb-2c6ba9c7049b
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: '0'
      volumes.kubernetes.io/controller-managed-attach-detach: 'true'
    creationTimestamp: '2026-12-31T03:27:48Z'
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: node-1
      kubernetes.io/os: linux
    name: node-1
    resourceVersion: '233'
    uid: c72c9c84-fe18-4aa7-a09c-163c5bd1a24b
  spec: {}
  status:
    addresses:
    - address: 10.0.0.11
      type: InternalIP
    - address: node-1
      type: Hostname
    allocatable:
      cpu: '2'
      ephemeral-storage: 12340592Ki
      hugepages-1Gi: '0'
      hugepages-2Mi: '0'
      memory: 24680164Ki
      nvidia.com/gpu: '8'
      pods: '110'
    capacity:
      cpu: '2'
      ephemeral-storage: 12340592Ki
      hugepages-1Gi: '0'
      hugepages-2Mi: '0'
      memory: 24681188Ki
      nvidia.com/gpu: '8'
      pods: '110'
    conditions:
    - lastHeartbeatTime: '2026-12-31T03:27:48Z'
      lastTransitionTime: '2026-12-31T03:27:48Z'
      message: kubelet has sufficient memory available
      reason: KubeletHasSufficientMemory
      status: 'False'
      type: MemoryPressure
    - lastHeartbeatTime: '2026-12-31T03:27:48Z'
      lastTransitionTime: '2026-12-31T03:27:48Z'
      message: kubelet has no disk pressure
      reason: KubeletHasNoDiskPressure
      status: 'False'
      type: DiskPressure
    - lastHeartbeatTime: '2026-12-31T03:27:48Z'
      lastTransitionTime: '2026-12-31T03:27:48Z'
      message: kubelet has sufficient PID available
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastHeartbeatTime: '2026-12-31T03:27:48Z'
      lastTransitionTime: '2026-12-31T03:27:48Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 10250
    images:
    - names:
      - docker.io/library/muster:0.3.0
      sizeBytes: 346675942
    - names:
      - registry.example.com/pause:1
      sizeBytes: 2130566
    - names:
      - registry.example.com/ml/trainer:v1
      sizeBytes: 2130550
    nodeInfo:
      architecture: amd64
      bootID: ''
      containerRuntimeVersion: containerd://1.6.20
      kernelVersion: ''
      kubeProxyVersion: ''
      kubeletVersion: v1.34.3
      machineID: ''
      operatingSystem: linux
      osImage: Debian GNU/Linux 12 (bookworm)
      systemUUID: ''
- apiVersion: node.k8s.io/v1
  handler: runsc
  kind: RuntimeClass
  metadata:
    creationTimestamp: '2026-12-31T03:28:00Z'
    name: sandboxed
    resourceVersion: '440'
    uid: 596d222b-3243-40cc-b11a-bc104f374505
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    name: default
    namespace: healthy-sidecar
    resourceVersion: '289'
    uid: 3603d934-8244-4474-8274-93a25202e899
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    name: kube-root-ca.crt
    namespace: healthy-sidecar
    resourceVersion: '288'
    uid: c474d299-5afc-497c-87bf-006e8d9dfa88
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
      batch.kubernetes.io/job-name: train
      controller-uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
      job-name: train
    name: train
    namespace: healthy-sidecar
    resourceVersion: '454'
    uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
  spec:
    backoffLimit: 20
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
          batch.kubernetes.io/job-name: train
          controller-uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
          job-name: train
      spec:
        containers:
        - command:
          - sh
          - -c
          - echo epoch 1; exec sleep 3600
          image: registry.example.com/ml/trainer:v1
          imagePullPolicy: IfNotPresent
          name: train
          resources:
            limits:
              memory: 64Mi
            requests:
              cpu: 10m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        initContainers:
        - command:
          - sh
          - -c
          - exec sleep 3600
          image: registry.example.com/ml/trainer:v1
          imagePullPolicy: IfNotPresent
          name: data-proxy
          resources:
            limits:
              memory: 64Mi
            requests:
              cpu: 10m
          restartPolicy: Always
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
  status:
    active: 1
    ready: 1
    startTime: '2026-12-31T03:27:50Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
      batch.kubernetes.io/job-name: train
      controller-uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
      job-name: train
    name: train-brrtf
    namespace: healthy-sidecar
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
    resourceVersion: '433'
    uid: 045e4211-c70e-4a2b-bb59-66729b7a9df0
  spec:
    containers:
    - command:
      - sh
      - -c
      - echo epoch 1; exec sleep 3600
      image: registry.example.com/ml/trainer:v1
      imagePullPolicy: IfNotPresent
      name: train
      resources:
        limits:
          memory: 64Mi
        requests:
          cpu: 10m
          memory: 64Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jrvcl
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - command:
      - sh
      - -c
      - exec sleep 3600
      image: registry.example.com/ml/trainer:v1
      imagePullPolicy: IfNotPresent
      name: data-proxy
      resources:
        limits:
          memory: 64Mi
        requests:
          cpu: 10m
          memory: 64Mi
      restartPolicy: Always
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jrvcl
        readOnly: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: OnFailure
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 1
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-jrvcl
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:57Z'
      observedGeneration: 1
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:57Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:59Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:59Z'
      observedGeneration: 1
      status: 'True'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:50Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://fe303e2defb24e36dd8aa7d174460f20bc422659e9770dfdfbe9464a8c968875
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState: {}
      name: train
      ready: true
      resources:
        limits:
          memory: 64Mi
        requests:
          cpu: 10m
          memory: 64Mi
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T03:27:59Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jrvcl
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    initContainerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://9f83ec01cd54d4350c07c864bbf5400140ca482651813267e8576ffebf11dea6
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState: {}
      name: data-proxy
      ready: true
      resources:
        limits:
          memory: 64Mi
        requests:
          cpu: 10m
          memory: 64Mi
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T03:27:56Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jrvcl
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.6
    podIPs:
    - ip: 10.244.0.6
    qosClass: Burstable
    startTime: '2026-12-31T03:27:50Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:27:50.600957Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-brrtf
    namespace: healthy-sidecar
    resourceVersion: '300'
    uid: 045e4211-c70e-4a2b-bb59-66729b7a9df0
  kind: Event
  lastTimestamp: null
  message: Successfully assigned healthy-sidecar/train-brrtf to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    name: train-brrtf.18f638e8140ba998
    namespace: healthy-sidecar
    resourceVersion: '305'
    uid: 6cdd2dfd-b6b8-449b-9a6c-58091cb3c3ee
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:54Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{data-proxy}
    kind: Pod
    name: train-brrtf
    namespace: healthy-sidecar
    resourceVersion: '302'
    uid: 045e4211-c70e-4a2b-bb59-66729b7a9df0
  kind: Event
  lastTimestamp: '2026-12-31T03:27:54Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:27:54Z'
    name: train-brrtf.18f638e9192f5342
    namespace: healthy-sidecar
    resourceVersion: '347'
    uid: 72a79a61-fa54-4b01-b06a-02096430f14c
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:55Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{data-proxy}
    kind: Pod
    name: train-brrtf
    namespace: healthy-sidecar
    resourceVersion: '302'
    uid: 045e4211-c70e-4a2b-bb59-66729b7a9df0
  kind: Event
  lastTimestamp: '2026-12-31T03:27:55Z'
  message: 'Created container: data-proxy'
  metadata:
    creationTimestamp: '2026-12-31T03:27:55Z'
    name: train-brrtf.18f638e91ba08ab4
    namespace: healthy-sidecar
    resourceVersion: '348'
    uid: 6caa780b-bf68-42df-af93-c567436bbbc1
  reason: Created
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:56Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{data-proxy}
    kind: Pod
    name: train-brrtf
    namespace: healthy-sidecar
    resourceVersion: '302'
    uid: 045e4211-c70e-4a2b-bb59-66729b7a9df0
  kind: Event
  lastTimestamp: '2026-12-31T03:27:56Z'
  message: Started container data-proxy
  metadata:
    creationTimestamp: '2026-12-31T03:27:56Z'
    name: train-brrtf.18f638e97a7a2e2f
    namespace: healthy-sidecar
    resourceVersion: '354'
    uid: 55122001-ac74-4a60-a990-5a1a1dfb96d8
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:57Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-brrtf
    namespace: healthy-sidecar
    resourceVersion: '302'
    uid: 045e4211-c70e-4a2b-bb59-66729b7a9df0
  kind: Event
  lastTimestamp: '2026-12-31T03:27:57Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:27:58Z'
    name: train-brrtf.18f638e9ca917f5c
    namespace: healthy-sidecar
    resourceVersion: '400'
    uid: e260af4d-3acb-4849-baa0-363484e56774
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:58Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-brrtf
    namespace: healthy-sidecar
    resourceVersion: '302'
    uid: 045e4211-c70e-4a2b-bb59-66729b7a9df0
  kind: Event
  lastTimestamp: '2026-12-31T03:27:58Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:27:59Z'
    name: train-brrtf.18f638e9d304d8fd
    namespace: healthy-sidecar
    resourceVersion: '413'
    uid: 71cb4d27-c1c0-4dc3-9096-f3f2eee0c9fb
  reason: Created
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:59Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-brrtf
    namespace: healthy-sidecar
    resourceVersion: '302'
    uid: 045e4211-c70e-4a2b-bb59-66729b7a9df0
  kind: Event
  lastTimestamp: '2026-12-31T03:27:59Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:00Z'
    name: train-brrtf.18f638ea1e88fab2
    namespace: healthy-sidecar
    resourceVersion: '425'
    uid: 8d7ea85c-c48d-42ea-bb60-6eaf0f59a985
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:50Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: healthy-sidecar
    resourceVersion: '296'
    uid: 5d3bdb3a-2bef-4b9c-b3f4-28db41c1814c
  kind: Event
  lastTimestamp: '2026-12-31T03:27:50Z'
  message: 'Created pod: train-brrtf'
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    name: train.18f638e80d7e4bcf
    namespace: healthy-sidecar
    resourceVersion: '303'
    uid: 2bfdb7c4-788e-4a32-9a26-37112b9c12cd
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
