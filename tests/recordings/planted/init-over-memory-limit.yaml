# at: 2026-12-31T03:29:14Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    labels:
      kubernetes.io/metadata.name: init-over-memory-limit
    name: init-over-memory-limit
    resourceVersion: '622'
    uid: 8605e002-008e-4132-94c2-db26c277e194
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
    creationTimestamp: '2026-12-31T03:28:04Z'
    name: default
    namespace: init-over-memory-limit
    resourceVersion: '632'
    uid: b4de0796-e20a-4ca7-8c98-1f11650fc3b4
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    name: kube-root-ca.crt
    namespace: init-over-memory-limit
    resourceVersion: '634'
    uid: 17820e9c-d70b-4f7c-9730-ababd3838c0c
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
      batch.kubernetes.io/job-name: train
      controller-uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
      job-name: train
    name: train
    namespace: init-over-memory-limit
    resourceVersion: '650'
    uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
  spec:
    backoffLimit: 20
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
          batch.kubernetes.io/job-name: train
          controller-uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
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
          - exec tail /dev/zero
          image: registry.example.com/ml/trainer:v1
          imagePullPolicy: IfNotPresent
          name: unpack
          resources:
            limits:
              memory: 24Mi
            requests:
              cpu: 10m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
  status:
    active: 1
    ready: 0
    startTime: '2026-12-31T03:28:04Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
      batch.kubernetes.io/job-name: train
      controller-uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
      job-name: train
    name: train-mrm5s
    namespace: init-over-memory-limit
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
    resourceVersion: '1468'
    uid: 90228f08-3e1e-4e77-8025-0dafe2fd527e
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
        name: kube-api-access-fnthz
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - command:
      - sh
      - -c
      - exec tail /dev/zero
      image: registry.example.com/ml/trainer:v1
      imagePullPolicy: IfNotPresent
      name: unpack
      resources:
        limits:
          memory: 24Mi
        requests:
          cpu: 10m
          memory: 24Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fnthz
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
    - name: kube-api-access-fnthz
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
      lastTransitionTime: '2026-12-31T03:28:11Z'
      observedGeneration: 1
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:05Z'
      message: 'containers with incomplete status: [unpack]'
      observedGeneration: 1
      reason: ContainersNotInitialized
      status: 'False'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:05Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:05Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:04Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/ml/trainer:v1
      imageID: ''
      lastState: {}
      name: train
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: PodInitializing
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fnthz
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    initContainerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 24Mi
      containerID: containerd://24cff090130dff81679585755975488e38621e17e84c1aa4af24cfdb8c57c43c
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState:
        terminated:
          containerID: containerd://24cff090130dff81679585755975488e38621e17e84c1aa4af24cfdb8c57c43c
          exitCode: 137
          finishedAt: '2026-12-31T03:28:53Z'
          reason: OOMKilled
          startedAt: '2026-12-31T03:28:52Z'
      name: unpack
      ready: false
      resources:
        limits:
          memory: 24Mi
        requests:
          cpu: 10m
          memory: 24Mi
      restartCount: 3
      started: false
      state:
        waiting:
          message: back-off 40s restarting failed container=unpack pod=train-mrm5s_init-over-memory-limit(90228f08-3e1e-4e77-8025-0dafe2fd527e)
          reason: CrashLoopBackOff
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fnthz
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Pending
    podIP: 10.244.0.28
    podIPs:
    - ip: 10.244.0.28
    qosClass: Burstable
    startTime: '2026-12-31T03:28:05Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:04.990636Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-mrm5s
    namespace: init-over-memory-limit
    resourceVersion: '644'
    uid: 90228f08-3e1e-4e77-8025-0dafe2fd527e
  kind: Event
  lastTimestamp: null
  message: Successfully assigned init-over-memory-limit/train-mrm5s to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:05Z'
    name: train-mrm5s.18f638eb6dbcaf0c
    namespace: init-over-memory-limit
    resourceVersion: '649'
    uid: 51c8c249-bf47-489e-a664-a43e00f0e57c
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:09Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{unpack}
    kind: Pod
    name: train-mrm5s
    namespace: init-over-memory-limit
    resourceVersion: '647'
    uid: 90228f08-3e1e-4e77-8025-0dafe2fd527e
  kind: Event
  lastTimestamp: '2026-12-31T03:28:52Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:09Z'
    name: train-mrm5s.18f638ec7dcdd9d4
    namespace: init-over-memory-limit
    resourceVersion: '1401'
    uid: 7d17ebe0-c59f-4c99-9261-587583bb7570
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:09Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{unpack}
    kind: Pod
    name: train-mrm5s
    namespace: init-over-memory-limit
    resourceVersion: '647'
    uid: 90228f08-3e1e-4e77-8025-0dafe2fd527e
  kind: Event
  lastTimestamp: '2026-12-31T03:28:52Z'
  message: 'Created container: unpack'
  metadata:
    creationTimestamp: '2026-12-31T03:28:09Z'
    name: train-mrm5s.18f638ec81714440
    namespace: init-over-memory-limit
    resourceVersion: '1402'
    uid: b1c45de6-71e8-4243-9881-5ad15f84cb9b
  reason: Created
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:10Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{unpack}
    kind: Pod
    name: train-mrm5s
    namespace: init-over-memory-limit
    resourceVersion: '647'
    uid: 90228f08-3e1e-4e77-8025-0dafe2fd527e
  kind: Event
  lastTimestamp: '2026-12-31T03:28:52Z'
  message: Started container unpack
  metadata:
    creationTimestamp: '2026-12-31T03:28:10Z'
    name: train-mrm5s.18f638ecb88383ac
    namespace: init-over-memory-limit
    resourceVersion: '1403'
    uid: 9039070f-e4e9-4f1f-90a7-c48cdfe785da
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:12Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{unpack}
    kind: Pod
    name: train-mrm5s
    namespace: init-over-memory-limit
    resourceVersion: '647'
    uid: 90228f08-3e1e-4e77-8025-0dafe2fd527e
  kind: Event
  lastTimestamp: '2026-12-31T03:29:06Z'
  message: Back-off restarting failed container unpack in pod train-mrm5s_init-over-memory-limit(90228f08-3e1e-4e77-8025-0dafe2fd527e)
  metadata:
    creationTimestamp: '2026-12-31T03:28:12Z'
    name: train-mrm5s.18f638ed3ca87a93
    namespace: init-over-memory-limit
    resourceVersion: '1466'
    uid: 7c3fef8c-b1a6-4fb2-a077-bbded6fc75b3
  reason: BackOff
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:04Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: init-over-memory-limit
    resourceVersion: '641'
    uid: 3801be80-ba56-4976-91ec-2b7d2043c4a7
  kind: Event
  lastTimestamp: '2026-12-31T03:28:04Z'
  message: 'Created pod: train-mrm5s'
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    name: train.18f638eb6ab91797
    namespace: init-over-memory-limit
    resourceVersion: '648'
    uid: 6ababfeb-d209-42c7-8a7f-1bdf73df5c2e
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
