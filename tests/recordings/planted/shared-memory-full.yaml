# at: 2026-12-31T03:29:05Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:28:01Z'
    labels:
      kubernetes.io/metadata.name: shared-memory-full
    name: shared-memory-full
    resourceVersion: '503'
    uid: c81de6bf-b400-4b7b-b191-f888c8f2d771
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
    namespace: shared-memory-full
    resourceVersion: '509'
    uid: 34a0a432-5220-4996-b358-52d5f64bfaa6
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: kube-root-ca.crt
    namespace: shared-memory-full
    resourceVersion: '507'
    uid: 371143ee-7568-4209-8307-aee93529b6e9
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f143f918-b036-42f9-9465-f34140adc3bb
      batch.kubernetes.io/job-name: train
      controller-uid: f143f918-b036-42f9-9465-f34140adc3bb
      job-name: train
    name: train
    namespace: shared-memory-full
    resourceVersion: '520'
    uid: f143f918-b036-42f9-9465-f34140adc3bb
  spec:
    backoffLimit: 20
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: f143f918-b036-42f9-9465-f34140adc3bb
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: f143f918-b036-42f9-9465-f34140adc3bb
          batch.kubernetes.io/job-name: train
          controller-uid: f143f918-b036-42f9-9465-f34140adc3bb
          job-name: train
      spec:
        containers:
        - command:
          - sh
          - -c
          - 'echo "epoch 1" >&2; echo "ERROR: Unexpected bus error encountered in
            worker. This might be caused by insufficient shared memory (shm)." >&2;
            exit 1'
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
    startTime: '2026-12-31T03:28:02Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f143f918-b036-42f9-9465-f34140adc3bb
      batch.kubernetes.io/job-name: train
      controller-uid: f143f918-b036-42f9-9465-f34140adc3bb
      job-name: train
    name: train-94xq4
    namespace: shared-memory-full
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: f143f918-b036-42f9-9465-f34140adc3bb
    resourceVersion: '1421'
    uid: 0a2410ff-3712-41a6-97af-10827b0fda94
  spec:
    containers:
    - command:
      - sh
      - -c
      - 'echo "epoch 1" >&2; echo "ERROR: Unexpected bus error encountered in worker.
        This might be caused by insufficient shared memory (shm)." >&2; exit 1'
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
        name: kube-api-access-n5rn6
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
    - name: kube-api-access-n5rn6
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
      lastTransitionTime: '2026-12-31T03:28:07Z'
      observedGeneration: 1
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:02Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:02Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:02Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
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
      containerID: containerd://86c766b5409c1686d49c6aa83d30040e6de1641ab2da97b3958d2b863ee424d6
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState:
        terminated:
          containerID: containerd://f0ee1a87e8df7ce6d8e36ea05de34fd7efee7a7bfd68f36449dc595bcfd07c2d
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
          containerID: containerd://86c766b5409c1686d49c6aa83d30040e6de1641ab2da97b3958d2b863ee424d6
          exitCode: 1
          finishedAt: '2026-12-31T03:28:55Z'
          reason: Error
          startedAt: '2026-12-31T03:28:55Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-n5rn6
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.18
    podIPs:
    - ip: 10.244.0.18
    qosClass: Burstable
    startTime: '2026-12-31T03:28:02Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:02.351160Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-94xq4
    namespace: shared-memory-full
    resourceVersion: '517'
    uid: 0a2410ff-3712-41a6-97af-10827b0fda94
  kind: Event
  lastTimestamp: null
  message: Successfully assigned shared-memory-full/train-94xq4 to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: train-94xq4.18f638ead069aec0
    namespace: shared-memory-full
    resourceVersion: '524'
    uid: 31ed4e0b-e04e-4d84-a3af-2e3882de301a
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:04Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-94xq4
    namespace: shared-memory-full
    resourceVersion: '518'
    uid: 0a2410ff-3712-41a6-97af-10827b0fda94
  kind: Event
  lastTimestamp: '2026-12-31T03:28:55Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    name: train-94xq4.18f638eb4e77754a
    namespace: shared-memory-full
    resourceVersion: '1417'
    uid: a4a03bd6-0701-4037-9e76-15a1f69b3309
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
  firstTimestamp: '2026-12-31T03:28:04Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-94xq4
    namespace: shared-memory-full
    resourceVersion: '518'
    uid: 0a2410ff-3712-41a6-97af-10827b0fda94
  kind: Event
  lastTimestamp: '2026-12-31T03:28:55Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    name: train-94xq4.18f638eb554f1064
    namespace: shared-memory-full
    resourceVersion: '1418'
    uid: 0a5b2a01-6654-4b3e-911d-0bc5f80d2923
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
    name: train-94xq4
    namespace: shared-memory-full
    resourceVersion: '518'
    uid: 0a2410ff-3712-41a6-97af-10827b0fda94
  kind: Event
  lastTimestamp: '2026-12-31T03:28:55Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:06Z'
    name: train-94xq4.18f638eb9e96d1cb
    namespace: shared-memory-full
    resourceVersion: '1419'
    uid: f787fcc8-409d-414b-b413-965ead24e3d9
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 5
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:09Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-94xq4
    namespace: shared-memory-full
    resourceVersion: '518'
    uid: 0a2410ff-3712-41a6-97af-10827b0fda94
  kind: Event
  lastTimestamp: '2026-12-31T03:28:56Z'
  message: Back-off restarting failed container train in pod train-94xq4_shared-memory-full(0a2410ff-3712-41a6-97af-10827b0fda94)
  metadata:
    creationTimestamp: '2026-12-31T03:28:09Z'
    name: train-94xq4.18f638ec8d881e08
    namespace: shared-memory-full
    resourceVersion: '1420'
    uid: b4c21f19-8002-49d5-b9db-3165f84f7b12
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
  firstTimestamp: '2026-12-31T03:28:02Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: shared-memory-full
    resourceVersion: '514'
    uid: f143f918-b036-42f9-9465-f34140adc3bb
  kind: Event
  lastTimestamp: '2026-12-31T03:28:02Z'
  message: 'Created pod: train-94xq4'
  metadata:
    creationTimestamp: '2026-12-31T03:28:02Z'
    name: train.18f638eaccb25427
    namespace: shared-memory-full
    resourceVersion: '525'
    uid: 51541358-7c62-4abd-b2a5-71bdddcabf8a
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
