# at: 2026-12-31T03:29:06Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    labels:
      kubernetes.io/metadata.name: crash-in-new-pods
    name: crash-in-new-pods
    resourceVersion: '516'
    uid: e217d00c-4c3c-46d5-ba63-7cd1ea8c74c6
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
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: default
    namespace: crash-in-new-pods
    resourceVersion: '519'
    uid: f9c59c3a-e7b3-4c3f-a88f-1356c4e3ffb3
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: kube-root-ca.crt
    namespace: crash-in-new-pods
    resourceVersion: '521'
    uid: ff85e196-111e-4dcf-b59d-47d1e629ff16
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
      batch.kubernetes.io/job-name: train
      controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
      job-name: train
    name: train
    namespace: crash-in-new-pods
    resourceVersion: '1315'
    uid: f14221b7-a984-402e-8709-8fb02ccb39fc
  spec:
    backoffLimit: 20
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
          batch.kubernetes.io/job-name: train
          controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
          job-name: train
      spec:
        containers:
        - command:
          - sh
          - -c
          - 'echo "KeyError: ''learning_rate''" >&2; exit 1'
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
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
  status:
    failed: 3
    ready: 0
    startTime: '2026-12-31T03:28:02Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
      batch.kubernetes.io/job-name: train
      controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
      job-name: train
    name: train-bxm4w
    namespace: crash-in-new-pods
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: f14221b7-a984-402e-8709-8fb02ccb39fc
    resourceVersion: '948'
    uid: 0736c5f1-5d15-414d-b686-a109eeb6d52c
  spec:
    containers:
    - command:
      - sh
      - -c
      - 'echo "KeyError: ''learning_rate''" >&2; exit 1'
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
        name: kube-api-access-mrkdv
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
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
    - name: kube-api-access-mrkdv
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
      lastTransitionTime: '2026-12-31T03:28:12Z'
      observedGeneration: 1
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:02Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:02Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:02Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:02Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://79f083876beaed4b1ec7bdb85fd9363780715ab3152bf8cee2ef9dbe25762f96
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState: {}
      name: train
      ready: false
      resources:
        limits:
          memory: 64Mi
        requests:
          cpu: 10m
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://79f083876beaed4b1ec7bdb85fd9363780715ab3152bf8cee2ef9dbe25762f96
          exitCode: 1
          finishedAt: '2026-12-31T03:28:08Z'
          reason: Error
          startedAt: '2026-12-31T03:28:08Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-mrkdv
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Failed
    podIP: 10.244.0.19
    podIPs:
    - ip: 10.244.0.19
    qosClass: Burstable
    startTime: '2026-12-31T03:28:02Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:28:18Z'
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
      batch.kubernetes.io/job-name: train
      controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
      job-name: train
    name: train-js8t4
    namespace: crash-in-new-pods
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: f14221b7-a984-402e-8709-8fb02ccb39fc
    resourceVersion: '1053'
    uid: 02a8f127-edc9-4665-bbaa-9963bee37fcd
  spec:
    containers:
    - command:
      - sh
      - -c
      - 'echo "KeyError: ''learning_rate''" >&2; exit 1'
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
        name: kube-api-access-97v28
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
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
    - name: kube-api-access-97v28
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
      lastTransitionTime: '2026-12-31T03:28:20Z'
      observedGeneration: 1
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:18Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:18Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:18Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:18Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://ebdd03680257a283e88807618aca56cb886f097cb494e44b9bcd8cec1d3c0eab
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState: {}
      name: train
      ready: false
      resources:
        limits:
          memory: 64Mi
        requests:
          cpu: 10m
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://ebdd03680257a283e88807618aca56cb886f097cb494e44b9bcd8cec1d3c0eab
          exitCode: 1
          finishedAt: '2026-12-31T03:28:18Z'
          reason: Error
          startedAt: '2026-12-31T03:28:18Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-97v28
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Failed
    podIP: 10.244.0.38
    podIPs:
    - ip: 10.244.0.38
    qosClass: Burstable
    startTime: '2026-12-31T03:28:18Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:28:38Z'
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
      batch.kubernetes.io/job-name: train
      controller-uid: f14221b7-a984-402e-8709-8fb02ccb39fc
      job-name: train
    name: train-wtx9c
    namespace: crash-in-new-pods
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: f14221b7-a984-402e-8709-8fb02ccb39fc
    resourceVersion: '1314'
    uid: 3a603fc6-3be4-44e5-b79f-1a42980afe49
  spec:
    containers:
    - command:
      - sh
      - -c
      - 'echo "KeyError: ''learning_rate''" >&2; exit 1'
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
        name: kube-api-access-46gw5
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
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
    - name: kube-api-access-46gw5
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
      lastTransitionTime: '2026-12-31T03:28:40Z'
      observedGeneration: 1
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:38Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:38Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:38Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:38Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://08e61890dda3c12c3d62165340f4649fc485cbe5adeb4cad35ddc457c7bd53ca
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState: {}
      name: train
      ready: false
      resources:
        limits:
          memory: 64Mi
        requests:
          cpu: 10m
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://08e61890dda3c12c3d62165340f4649fc485cbe5adeb4cad35ddc457c7bd53ca
          exitCode: 1
          finishedAt: '2026-12-31T03:28:38Z'
          reason: Error
          startedAt: '2026-12-31T03:28:38Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-46gw5
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Failed
    podIP: 10.244.0.42
    podIPs:
    - ip: 10.244.0.42
    qosClass: Burstable
    startTime: '2026-12-31T03:28:38Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:02.608170Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-bxm4w
    namespace: crash-in-new-pods
    resourceVersion: '530'
    uid: 0736c5f1-5d15-414d-b686-a109eeb6d52c
  kind: Event
  lastTimestamp: null
  message: Successfully assigned crash-in-new-pods/train-bxm4w to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: train-bxm4w.18f638eadfbb3a51
    namespace: crash-in-new-pods
    resourceVersion: '538'
    uid: 33fa48c4-673c-4543-8856-76af396f8cc7
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:06Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-bxm4w
    namespace: crash-in-new-pods
    resourceVersion: '531'
    uid: 0736c5f1-5d15-414d-b686-a109eeb6d52c
  kind: Event
  lastTimestamp: '2026-12-31T03:28:06Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:07Z'
    name: train-bxm4w.18f638ebb810be30
    namespace: crash-in-new-pods
    resourceVersion: '719'
    uid: 87578045-626b-42da-9922-a169fd138342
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
  firstTimestamp: '2026-12-31T03:28:06Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-bxm4w
    namespace: crash-in-new-pods
    resourceVersion: '531'
    uid: 0736c5f1-5d15-414d-b686-a109eeb6d52c
  kind: Event
  lastTimestamp: '2026-12-31T03:28:06Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:07Z'
    name: train-bxm4w.18f638ebc426331c
    namespace: crash-in-new-pods
    resourceVersion: '739'
    uid: 941ee1db-06ab-454f-b501-8441534c847d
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
  firstTimestamp: '2026-12-31T03:28:08Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-bxm4w
    namespace: crash-in-new-pods
    resourceVersion: '531'
    uid: 0736c5f1-5d15-414d-b686-a109eeb6d52c
  kind: Event
  lastTimestamp: '2026-12-31T03:28:08Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:09Z'
    name: train-bxm4w.18f638ec556f305e
    namespace: crash-in-new-pods
    resourceVersion: '792'
    uid: 2181959d-7ec1-4e74-a1cb-b1272a028d44
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:18.093711Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-js8t4
    namespace: crash-in-new-pods
    resourceVersion: '1012'
    uid: 02a8f127-edc9-4665-bbaa-9963bee37fcd
  kind: Event
  lastTimestamp: null
  message: Successfully assigned crash-in-new-pods/train-js8t4 to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:18Z'
    name: train-js8t4.18f638ee7abde535
    namespace: crash-in-new-pods
    resourceVersion: '1015'
    uid: 462c8c2d-d17c-4ac9-9a82-2f96c42832e7
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:18Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-js8t4
    namespace: crash-in-new-pods
    resourceVersion: '1013'
    uid: 02a8f127-edc9-4665-bbaa-9963bee37fcd
  kind: Event
  lastTimestamp: '2026-12-31T03:28:18Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:18Z'
    name: train-js8t4.18f638ee976613e2
    namespace: crash-in-new-pods
    resourceVersion: '1028'
    uid: 1f79ede5-2f60-4d6d-84bd-5675454d28fa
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
  firstTimestamp: '2026-12-31T03:28:18Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-js8t4
    namespace: crash-in-new-pods
    resourceVersion: '1013'
    uid: 02a8f127-edc9-4665-bbaa-9963bee37fcd
  kind: Event
  lastTimestamp: '2026-12-31T03:28:18Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:18Z'
    name: train-js8t4.18f638ee97ee05d7
    namespace: crash-in-new-pods
    resourceVersion: '1029'
    uid: 30ddddc6-be66-4950-86bc-1678de443ad8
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
  firstTimestamp: '2026-12-31T03:28:18Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-js8t4
    namespace: crash-in-new-pods
    resourceVersion: '1013'
    uid: 02a8f127-edc9-4665-bbaa-9963bee37fcd
  kind: Event
  lastTimestamp: '2026-12-31T03:28:18Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:18Z'
    name: train-js8t4.18f638ee9d98298a
    namespace: crash-in-new-pods
    resourceVersion: '1031'
    uid: 740d61bb-2809-46d2-9bd2-31167198f0a1
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:38.014206Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-wtx9c
    namespace: crash-in-new-pods
    resourceVersion: '1279'
    uid: 3a603fc6-3be4-44e5-b79f-1a42980afe49
  kind: Event
  lastTimestamp: null
  message: Successfully assigned crash-in-new-pods/train-wtx9c to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:38Z'
    name: train-wtx9c.18f638f31e186529
    namespace: crash-in-new-pods
    resourceVersion: '1282'
    uid: dc9e4bac-e3b8-45ef-a39d-d45bf623a5b0
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:38Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-wtx9c
    namespace: crash-in-new-pods
    resourceVersion: '1280'
    uid: 3a603fc6-3be4-44e5-b79f-1a42980afe49
  kind: Event
  lastTimestamp: '2026-12-31T03:28:38Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:38Z'
    name: train-wtx9c.18f638f339ff5eba
    namespace: crash-in-new-pods
    resourceVersion: '1287'
    uid: 27c5baf0-f204-425f-986e-e49428cc9983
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
  firstTimestamp: '2026-12-31T03:28:38Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-wtx9c
    namespace: crash-in-new-pods
    resourceVersion: '1280'
    uid: 3a603fc6-3be4-44e5-b79f-1a42980afe49
  kind: Event
  lastTimestamp: '2026-12-31T03:28:38Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:38Z'
    name: train-wtx9c.18f638f33ab3f904
    namespace: crash-in-new-pods
    resourceVersion: '1288'
    uid: f01eec00-4a6b-4328-a327-979c8ddb47ae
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
  firstTimestamp: '2026-12-31T03:28:38Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-wtx9c
    namespace: crash-in-new-pods
    resourceVersion: '1280'
    uid: 3a603fc6-3be4-44e5-b79f-1a42980afe49
  kind: Event
  lastTimestamp: '2026-12-31T03:28:38Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:38Z'
    name: train-wtx9c.18f638f341410080
    namespace: crash-in-new-pods
    resourceVersion: '1293'
    uid: b16e6a12-f71f-47ba-b7a3-defe9490a044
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
  firstTimestamp: '2026-12-31T03:28:02Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: crash-in-new-pods
    resourceVersion: '527'
    uid: f14221b7-a984-402e-8709-8fb02ccb39fc
  kind: Event
  lastTimestamp: '2026-12-31T03:28:02Z'
  message: 'Created pod: train-bxm4w'
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: train.18f638eadc2af148
    namespace: crash-in-new-pods
    resourceVersion: '535'
    uid: 387811b4-6831-450d-94cd-545d7c1be220
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:18Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: crash-in-new-pods
    resourceVersion: '950'
    uid: f14221b7-a984-402e-8709-8fb02ccb39fc
  kind: Event
  lastTimestamp: '2026-12-31T03:28:18Z'
  message: 'Created pod: train-js8t4'
  metadata:
    creationTimestamp: '2026-12-31T03:28:18Z'
    name: train.18f638ee7a36a1df
    namespace: crash-in-new-pods
    resourceVersion: '1014'
    uid: ba711bd0-29a3-4eb6-b6bd-5c4891fc9657
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:38Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: crash-in-new-pods
    resourceVersion: '1054'
    uid: f14221b7-a984-402e-8709-8fb02ccb39fc
  kind: Event
  lastTimestamp: '2026-12-31T03:28:38Z'
  message: 'Created pod: train-wtx9c'
  metadata:
    creationTimestamp: '2026-12-31T03:28:38Z'
    name: train.18f638f31dd0850c
    namespace: crash-in-new-pods
    resourceVersion: '1281'
    uid: a16479b2-d670-4b80-a1f1-c18babc3e085
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
