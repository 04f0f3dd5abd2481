# at: 2026-12-31T03:29:03Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:28:01Z'
    labels:
      kubernetes.io/metadata.name: cuda-out-of-memory
    name: cuda-out-of-memory
    resourceVersion: '476'
    uid: 22f16005-25c2-4f5c-8c51-8733ede654e7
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
    creationTimestamp: '2026-12-31T03:28:01Z'
    name: default
    namespace: cuda-out-of-memory
    resourceVersion: '483'
    uid: 023ff6fe-9b35-48cc-9a7b-445fae8aba65
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:28:01Z'
    name: kube-root-ca.crt
    namespace: cuda-out-of-memory
    resourceVersion: '482'
    uid: 31f7b449-4226-440f-a0dd-0ee4f77de053
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:28:01Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
      batch.kubernetes.io/job-name: train
      controller-uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
      job-name: train
    name: train
    namespace: cuda-out-of-memory
    resourceVersion: '910'
    uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
  spec:
    backoffLimit: 20
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
          batch.kubernetes.io/job-name: train
          controller-uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
          job-name: train
      spec:
        containers:
        - command:
          - sh
          - -c
          - 'echo "epoch 1" >&2; echo "torch.OutOfMemoryError: CUDA out of memory.
            Tried to allocate 2.00 GiB." >&2; exit 1'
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
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
  status:
    active: 1
    ready: 0
    startTime: '2026-12-31T03:28:01Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:28:01Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
      batch.kubernetes.io/job-name: train
      controller-uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
      job-name: train
    name: train-n5fpz
    namespace: cuda-out-of-memory
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
    resourceVersion: '1400'
    uid: 2b711577-5229-4600-90bf-48c76b197f91
  spec:
    containers:
    - command:
      - sh
      - -c
      - 'echo "epoch 1" >&2; echo "torch.OutOfMemoryError: CUDA out of memory. Tried
        to allocate 2.00 GiB." >&2; exit 1'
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
        name: kube-api-access-wln9n
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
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
    - name: kube-api-access-wln9n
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
      lastTransitionTime: '2026-12-31T03:28:05Z'
      observedGeneration: 1
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:01Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:11Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:11Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:01Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://8ec76399aa671c2a5eb6aa06acd1cfe172cf12136788b4e77a6705bf0f6ba5e1
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState:
        terminated:
          containerID: containerd://ebab4659792f0df3fdbc662f7a7a2ed01298cac3da41c5016fae93265b903b59
          exitCode: 1
          finishedAt: '2026-12-31T03:28:26Z'
          reason: Error
          startedAt: '2026-12-31T03:28:26Z'
      name: train
      ready: false
      resources:
        limits:
          memory: 64Mi
        requests:
          cpu: 10m
          memory: 64Mi
      restartCount: 3
      started: false
      state:
        terminated:
          containerID: containerd://8ec76399aa671c2a5eb6aa06acd1cfe172cf12136788b4e77a6705bf0f6ba5e1
          exitCode: 1
          finishedAt: '2026-12-31T03:28:51Z'
          reason: Error
          startedAt: '2026-12-31T03:28:51Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-wln9n
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.16
    podIPs:
    - ip: 10.244.0.16
    qosClass: Burstable
    startTime: '2026-12-31T03:28:01Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:01.841822Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-n5fpz
    namespace: cuda-out-of-memory
    resourceVersion: '492'
    uid: 2b711577-5229-4600-90bf-48c76b197f91
  kind: Event
  lastTimestamp: null
  message: Successfully assigned cuda-out-of-memory/train-n5fpz to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:01Z'
    name: train-n5fpz.18f638eab20dc955
    namespace: cuda-out-of-memory
    resourceVersion: '499'
    uid: fa6c3899-eecc-4b25-896f-fc17cf9323bb
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:03Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-n5fpz
    namespace: cuda-out-of-memory
    resourceVersion: '498'
    uid: 2b711577-5229-4600-90bf-48c76b197f91
  kind: Event
  lastTimestamp: '2026-12-31T03:28:51Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: train-n5fpz.18f638eb2be5fc1d
    namespace: cuda-out-of-memory
    resourceVersion: '1393'
    uid: 1e083569-6c78-42e2-a061-ee263db01ad9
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
  firstTimestamp: '2026-12-31T03:28:03Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-n5fpz
    namespace: cuda-out-of-memory
    resourceVersion: '498'
    uid: 2b711577-5229-4600-90bf-48c76b197f91
  kind: Event
  lastTimestamp: '2026-12-31T03:28:51Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    name: train-n5fpz.18f638eb31f9b4af
    namespace: cuda-out-of-memory
    resourceVersion: '1394'
    uid: ac64a3ae-ab4c-4d9f-93b1-8fa98c6d1904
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
  firstTimestamp: '2026-12-31T03:28:05Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-n5fpz
    namespace: cuda-out-of-memory
    resourceVersion: '498'
    uid: 2b711577-5229-4600-90bf-48c76b197f91
  kind: Event
  lastTimestamp: '2026-12-31T03:28:51Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:05Z'
    name: train-n5fpz.18f638eb80ab2ce3
    namespace: cuda-out-of-memory
    resourceVersion: '1396'
    uid: bbe2203d-0767-467a-a698-c31bc483dd23
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:11Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-n5fpz
    namespace: cuda-out-of-memory
    resourceVersion: '498'
    uid: 2b711577-5229-4600-90bf-48c76b197f91
  kind: Event
  lastTimestamp: '2026-12-31T03:28:52Z'
  message: Back-off restarting failed container train in pod train-n5fpz_cuda-out-of-memory(2b711577-5229-4600-90bf-48c76b197f91)
  metadata:
    creationTimestamp: '2026-12-31T03:28:11Z'
    name: train-n5fpz.18f638ecf9ffe17e
    namespace: cuda-out-of-memory
    resourceVersion: '1398'
    uid: 59912d41-3703-41fa-8b70-e4c0dda5a419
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
  firstTimestamp: '2026-12-31T03:28:01Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: cuda-out-of-memory
    resourceVersion: '488'
    uid: 9b380620-a226-4b15-a418-4598bfcfe7f0
  kind: Event
  lastTimestamp: '2026-12-31T03:28:01Z'
  message: 'Created pod: train-n5fpz'
  metadata:
    creationTimestamp: '2026-12-31T03:28:01Z'
    name: train.18f638eaaae25d63
    namespace: cuda-out-of-memory
    resourceVersion: '496'
    uid: 55c6a875-53af-47ca-8e3a-54556d0e9f6f
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
