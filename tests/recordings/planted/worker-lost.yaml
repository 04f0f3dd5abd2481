# at: 2026-12-31T03:29:09Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    labels:
      kubernetes.io/metadata.name: worker-lost
    name: worker-lost
    resourceVersion: '544'
    uid: 7eab5d45-833d-4a88-9fe7-b217ce4f4dfa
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
    namespace: worker-lost
    resourceVersion: '549'
    uid: 3ef31ec5-40a5-4a4d-8252-565e7b39ba3c
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: kube-root-ca.crt
    namespace: worker-lost
    resourceVersion: '548'
    uid: d68d57f4-07bc-4ff6-9212-e72d2162b80b
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
      batch.kubernetes.io/job-name: train
      controller-uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
      job-name: train
    name: train
    namespace: worker-lost
    resourceVersion: '882'
    uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
  spec:
    backoffLimit: 2147483647
    backoffLimitPerIndex: 0
    completionMode: Indexed
    completions: 2
    manualSelector: false
    parallelism: 2
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
          batch.kubernetes.io/job-name: train
          controller-uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
          job-name: train
      spec:
        containers:
        - command:
          - sh
          - -c
          - '[ "$JOB_COMPLETION_INDEX" = 1 ] && exit 1; echo epoch 1; exec sleep 3600'
          env:
          - name: WORLD_SIZE
            value: '2'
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
    active: 1
    failed: 1
    failedIndexes: '1'
    ready: 1
    startTime: '2026-12-31T03:28:03Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: '0'
      batch.kubernetes.io/job-index-failure-count: '0'
    creationTimestamp: '2026-12-31T03:28:03Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-0-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
      batch.kubernetes.io/job-completion-index: '0'
      batch.kubernetes.io/job-name: train
      controller-uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
      job-name: train
    name: train-0-rqq5n
    namespace: worker-lost
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
    resourceVersion: '846'
    uid: 46ba4b8f-d835-44b8-8377-7df4ce18e129
  spec:
    containers:
    - command:
      - sh
      - -c
      - '[ "$JOB_COMPLETION_INDEX" = 1 ] && exit 1; echo epoch 1; exec sleep 3600'
      env:
      - name: WORLD_SIZE
        value: '2'
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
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
        name: kube-api-access-4vsg2
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: train-0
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
    - name: kube-api-access-4vsg2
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
      lastTransitionTime: '2026-12-31T03:28:10Z'
      observedGeneration: 1
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:03Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:10Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:10Z'
      observedGeneration: 1
      status: 'True'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:03Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://160a6f61835c088047015adea3a120998b4e40599bc316188521dd5290a5ff70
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
          startedAt: '2026-12-31T03:28:08Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-4vsg2
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.22
    podIPs:
    - ip: 10.244.0.22
    qosClass: Burstable
    startTime: '2026-12-31T03:28:03Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: '1'
      batch.kubernetes.io/job-index-failure-count: '0'
    creationTimestamp: '2026-12-31T03:28:03Z'
    generateName: train-1-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
      batch.kubernetes.io/job-completion-index: '1'
      batch.kubernetes.io/job-name: train
      controller-uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
      job-name: train
    name: train-1-9mnpp
    namespace: worker-lost
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
    resourceVersion: '880'
    uid: 7748652a-21dc-4894-b420-4be6000d340b
  spec:
    containers:
    - command:
      - sh
      - -c
      - '[ "$JOB_COMPLETION_INDEX" = 1 ] && exit 1; echo epoch 1; exec sleep 3600'
      env:
      - name: WORLD_SIZE
        value: '2'
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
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
        name: kube-api-access-82xl9
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: train-1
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
    - name: kube-api-access-82xl9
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
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:03Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:03Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:03Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:03Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://c7b95cec91e4a1d5210b5b92e15220ca06b4070998d93485a8554b484e1f7476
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
          containerID: containerd://c7b95cec91e4a1d5210b5b92e15220ca06b4070998d93485a8554b484e1f7476
          exitCode: 1
          finishedAt: '2026-12-31T03:28:07Z'
          reason: Error
          startedAt: '2026-12-31T03:28:07Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-82xl9
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Failed
    podIP: 10.244.0.24
    podIPs:
    - ip: 10.244.0.24
    qosClass: Burstable
    startTime: '2026-12-31T03:28:03Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:03.244980Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-0-rqq5n
    namespace: worker-lost
    resourceVersion: '565'
    uid: 46ba4b8f-d835-44b8-8377-7df4ce18e129
  kind: Event
  lastTimestamp: null
  message: Successfully assigned worker-lost/train-0-rqq5n to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: train-0-rqq5n.18f638eb05b012ff
    namespace: worker-lost
    resourceVersion: '571'
    uid: 26904784-4e4f-46e7-aaf5-fc84811f9e94
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:05Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-0-rqq5n
    namespace: worker-lost
    resourceVersion: '568'
    uid: 46ba4b8f-d835-44b8-8377-7df4ce18e129
  kind: Event
  lastTimestamp: '2026-12-31T03:28:05Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:05Z'
    name: train-0-rqq5n.18f638eb71610dfa
    namespace: worker-lost
    resourceVersion: '652'
    uid: 81e0e930-3554-4ced-b28e-086f955937de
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
  firstTimestamp: '2026-12-31T03:28:05Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-0-rqq5n
    namespace: worker-lost
    resourceVersion: '568'
    uid: 46ba4b8f-d835-44b8-8377-7df4ce18e129
  kind: Event
  lastTimestamp: '2026-12-31T03:28:05Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:05Z'
    name: train-0-rqq5n.18f638eb778a3e12
    namespace: worker-lost
    resourceVersion: '657'
    uid: 78889efb-161d-4903-bca2-bdb634cc25f0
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
    name: train-0-rqq5n
    namespace: worker-lost
    resourceVersion: '568'
    uid: 46ba4b8f-d835-44b8-8377-7df4ce18e129
  kind: Event
  lastTimestamp: '2026-12-31T03:28:08Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:09Z'
    name: train-0-rqq5n.18f638ec3da11a12
    namespace: worker-lost
    resourceVersion: '786'
    uid: 5792796e-98c5-48a8-a684-eb3539dd5324
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:03.483052Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-1-9mnpp
    namespace: worker-lost
    resourceVersion: '572'
    uid: 7748652a-21dc-4894-b420-4be6000d340b
  kind: Event
  lastTimestamp: null
  message: Successfully assigned worker-lost/train-1-9mnpp to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: train-1-9mnpp.18f638eb13e0eb84
    namespace: worker-lost
    resourceVersion: '585'
    uid: 22b15631-5551-4ad2-8c3d-3a36ba70a40b
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:05Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-1-9mnpp
    namespace: worker-lost
    resourceVersion: '581'
    uid: 7748652a-21dc-4894-b420-4be6000d340b
  kind: Event
  lastTimestamp: '2026-12-31T03:28:05Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:06Z'
    name: train-1-9mnpp.18f638eb951ea482
    namespace: worker-lost
    resourceVersion: '695'
    uid: f8cf1e99-510c-4d99-818b-263ade85f516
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
  firstTimestamp: '2026-12-31T03:28:05Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-1-9mnpp
    namespace: worker-lost
    resourceVersion: '581'
    uid: 7748652a-21dc-4894-b420-4be6000d340b
  kind: Event
  lastTimestamp: '2026-12-31T03:28:05Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:07Z'
    name: train-1-9mnpp.18f638eba77eb416
    namespace: worker-lost
    resourceVersion: '714'
    uid: 86d1db32-ffca-4ff1-ab9e-61b8e27cd4a8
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
  firstTimestamp: '2026-12-31T03:28:07Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-1-9mnpp
    namespace: worker-lost
    resourceVersion: '581'
    uid: 7748652a-21dc-4894-b420-4be6000d340b
  kind: Event
  lastTimestamp: '2026-12-31T03:28:07Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:08Z'
    name: train-1-9mnpp.18f638ec128e2476
    namespace: worker-lost
    resourceVersion: '770'
    uid: 0bf8ab9b-85cb-4df3-aa37-e0b2d46e9318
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
  firstTimestamp: '2026-12-31T03:28:03Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: worker-lost
    resourceVersion: '558'
    uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
  kind: Event
  lastTimestamp: '2026-12-31T03:28:03Z'
  message: 'Created pod: train-0-rqq5n'
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: train.18f638eb03ef308c
    namespace: worker-lost
    resourceVersion: '569'
    uid: 0f957b86-108e-4c12-843e-e83cd77b3123
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:03Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: worker-lost
    resourceVersion: '558'
    uid: fff3322c-5c01-458f-9d7e-fb95c97b3d65
  kind: Event
  lastTimestamp: '2026-12-31T03:28:03Z'
  message: 'Created pod: train-1-9mnpp'
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: train.18f638eb0eb4135b
    namespace: worker-lost
    resourceVersion: '576'
    uid: 1a311f50-1470-4d0c-89c9-8ec9d4d82e46
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
