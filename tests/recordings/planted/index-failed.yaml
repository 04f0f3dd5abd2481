# at: 2026-12-31T03:29:07Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    labels:
      kubernetes.io/metadata.name: index-failed
    name: index-failed
    resourceVersion: '529'
    uid: 62fc7ac2-4226-42c2-8b09-83fc91cfef9e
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
    namespace: index-failed
    resourceVersion: '532'
    uid: e7b44a22-4679-4873-ba60-6ff05c3c4679
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: kube-root-ca.crt
    namespace: index-failed
    resourceVersion: '533'
    uid: 80205968-a888-4509-8fcc-9bc302301b46
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: fe846780-3247-4206-982b-f22af892f537
      batch.kubernetes.io/job-name: train
      controller-uid: fe846780-3247-4206-982b-f22af892f537
      job-name: train
    name: train
    namespace: index-failed
    resourceVersion: '951'
    uid: fe846780-3247-4206-982b-f22af892f537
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
        batch.kubernetes.io/controller-uid: fe846780-3247-4206-982b-f22af892f537
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: fe846780-3247-4206-982b-f22af892f537
          batch.kubernetes.io/job-name: train
          controller-uid: fe846780-3247-4206-982b-f22af892f537
          job-name: train
      spec:
        containers:
        - command:
          - sh
          - -c
          - '[ "$JOB_COMPLETION_INDEX" = 1 ] && exit 1; echo epoch 1; exec sleep 3600'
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
    startTime: '2026-12-31T03:28:02Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: '0'
      batch.kubernetes.io/job-index-failure-count: '0'
    creationTimestamp: '2026-12-31T03:28:02Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-0-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: fe846780-3247-4206-982b-f22af892f537
      batch.kubernetes.io/job-completion-index: '0'
      batch.kubernetes.io/job-name: train
      controller-uid: fe846780-3247-4206-982b-f22af892f537
      job-name: train
    name: train-0-mkw6l
    namespace: index-failed
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: fe846780-3247-4206-982b-f22af892f537
    resourceVersion: '828'
    uid: 9ff0735b-6851-4bdb-8fea-aa108ea2c6ca
  spec:
    containers:
    - command:
      - sh
      - -c
      - '[ "$JOB_COMPLETION_INDEX" = 1 ] && exit 1; echo epoch 1; exec sleep 3600'
      env:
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
        name: kube-api-access-lzhzn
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
    - name: kube-api-access-lzhzn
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
      lastTransitionTime: '2026-12-31T03:28:02Z'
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
      lastTransitionTime: '2026-12-31T03:28:02Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://a8c20410bd7095831afede1989820710d8b172a4ecf06f8872b6491cbc19106d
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
        name: kube-api-access-lzhzn
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.20
    podIPs:
    - ip: 10.244.0.20
    qosClass: Burstable
    startTime: '2026-12-31T03:28:02Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: '1'
      batch.kubernetes.io/job-index-failure-count: '0'
    creationTimestamp: '2026-12-31T03:28:02Z'
    generateName: train-1-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: fe846780-3247-4206-982b-f22af892f537
      batch.kubernetes.io/job-completion-index: '1'
      batch.kubernetes.io/job-name: train
      controller-uid: fe846780-3247-4206-982b-f22af892f537
      job-name: train
    name: train-1-9mzm7
    namespace: index-failed
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: fe846780-3247-4206-982b-f22af892f537
    resourceVersion: '949'
    uid: 90eb141f-009d-4469-bafe-c7526e1cb648
  spec:
    containers:
    - command:
      - sh
      - -c
      - '[ "$JOB_COMPLETION_INDEX" = 1 ] && exit 1; echo epoch 1; exec sleep 3600'
      env:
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
        name: kube-api-access-4szsv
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
    - name: kube-api-access-4szsv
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
      lastTransitionTime: '2026-12-31T03:28:03Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:10Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:10Z'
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
      containerID: containerd://cd8ea6dbe1e8567ef2cda7af23b02f1932f2fa89353e3951ab52f559825a9b75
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
          containerID: containerd://cd8ea6dbe1e8567ef2cda7af23b02f1932f2fa89353e3951ab52f559825a9b75
          exitCode: 1
          finishedAt: '2026-12-31T03:28:07Z'
          reason: Error
          startedAt: '2026-12-31T03:28:07Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-4szsv
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Failed
    podIP: 10.244.0.21
    podIPs:
    - ip: 10.244.0.21
    qosClass: Burstable
    startTime: '2026-12-31T03:28:03Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:02.971089Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-0-mkw6l
    namespace: index-failed
    resourceVersion: '547'
    uid: 9ff0735b-6851-4bdb-8fea-aa108ea2c6ca
  kind: Event
  lastTimestamp: null
  message: Successfully assigned index-failed/train-0-mkw6l to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: train-0-mkw6l.18f638eaf55cfc64
    namespace: index-failed
    resourceVersion: '554'
    uid: 93a5a4f0-4927-4aa6-b096-b421dc1360c9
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
    name: train-0-mkw6l
    namespace: index-failed
    resourceVersion: '550'
    uid: 9ff0735b-6851-4bdb-8fea-aa108ea2c6ca
  kind: Event
  lastTimestamp: '2026-12-31T03:28:05Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:05Z'
    name: train-0-mkw6l.18f638eb77793f84
    namespace: index-failed
    resourceVersion: '655'
    uid: 6768e922-63b5-4f9d-b1b9-bc561764105a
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
    name: train-0-mkw6l
    namespace: index-failed
    resourceVersion: '550'
    uid: 9ff0735b-6851-4bdb-8fea-aa108ea2c6ca
  kind: Event
  lastTimestamp: '2026-12-31T03:28:05Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:05Z'
    name: train-0-mkw6l.18f638eb8363c762
    namespace: index-failed
    resourceVersion: '672'
    uid: 3c65aad3-8b6f-4899-bf23-d4c5de23e4b8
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
    name: train-0-mkw6l
    namespace: index-failed
    resourceVersion: '550'
    uid: 9ff0735b-6851-4bdb-8fea-aa108ea2c6ca
  kind: Event
  lastTimestamp: '2026-12-31T03:28:08Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:09Z'
    name: train-0-mkw6l.18f638ec2ecca45a
    namespace: index-failed
    resourceVersion: '783'
    uid: 45759e01-eb67-4e07-b8be-6fa318bcfd6e
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:03.088184Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-1-9mzm7
    namespace: index-failed
    resourceVersion: '551'
    uid: 90eb141f-009d-4469-bafe-c7526e1cb648
  kind: Event
  lastTimestamp: null
  message: Successfully assigned index-failed/train-1-9mzm7 to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: train-1-9mzm7.18f638eafc57b1a2
    namespace: index-failed
    resourceVersion: '560'
    uid: 0003f04b-e54a-44a6-ade8-d1973a9db808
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
    name: train-1-9mzm7
    namespace: index-failed
    resourceVersion: '555'
    uid: 90eb141f-009d-4469-bafe-c7526e1cb648
  kind: Event
  lastTimestamp: '2026-12-31T03:28:05Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:06Z'
    name: train-1-9mzm7.18f638eb8ed836a2
    namespace: index-failed
    resourceVersion: '688'
    uid: c1ff7351-36cb-4c78-8ead-974d4692c6f9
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
    name: train-1-9mzm7
    namespace: index-failed
    resourceVersion: '555'
    uid: 90eb141f-009d-4469-bafe-c7526e1cb648
  kind: Event
  lastTimestamp: '2026-12-31T03:28:05Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:06Z'
    name: train-1-9mzm7.18f638eba4f8e4fc
    namespace: index-failed
    resourceVersion: '712'
    uid: 87ee18e6-596c-4110-b5da-3449ca5f664a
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
    name: train-1-9mzm7
    namespace: index-failed
    resourceVersion: '555'
    uid: 90eb141f-009d-4469-bafe-c7526e1cb648
  kind: Event
  lastTimestamp: '2026-12-31T03:28:07Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:08Z'
    name: train-1-9mzm7.18f638ec0890e81e
    namespace: index-failed
    resourceVersion: '762'
    uid: 72d43048-825c-4c15-b716-f7cad592065c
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
    namespace: index-failed
    resourceVersion: '540'
    uid: fe846780-3247-4206-982b-f22af892f537
  kind: Event
  lastTimestamp: '2026-12-31T03:28:02Z'
  message: 'Created pod: train-0-mkw6l'
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: train.18f638eaefe0245f
    namespace: index-failed
    resourceVersion: '552'
    uid: d4fa7a6f-8f2c-4fbf-801a-5c85696311de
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
    namespace: index-failed
    resourceVersion: '540'
    uid: fe846780-3247-4206-982b-f22af892f537
  kind: Event
  lastTimestamp: '2026-12-31T03:28:03Z'
  message: 'Created pod: train-1-9mzm7'
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: train.18f638eaf741bf54
    namespace: index-failed
    resourceVersion: '559'
    uid: 53b27c24-9e1c-499f-be57-e81d340142bd
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
