# at: 2026-12-31T03:28:59Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:27:57Z'
    labels:
      kubernetes.io/metadata.name: host-path-absent
    name: host-path-absent
    resourceVersion: '382'
    uid: 1589b55b-4705-477d-b306-a28e44177c35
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
    creationTimestamp: '2026-12-31T03:27:58Z'
    name: default
    namespace: host-path-absent
    resourceVersion: '392'
    uid: d1565ce3-7064-45b4-8ab6-4d5cee654864
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:27:58Z'
    name: kube-root-ca.crt
    namespace: host-path-absent
    resourceVersion: '387'
    uid: 362dd2cc-8eae-4cab-a2d5-7a8af3af3cc3
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:27:58Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
      batch.kubernetes.io/job-name: train
      controller-uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
      job-name: train
    name: train
    namespace: host-path-absent
    resourceVersion: '406'
    uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
  spec:
    backoffLimit: 20
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
          batch.kubernetes.io/job-name: train
          controller-uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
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
          volumeMounts:
          - mountPath: /state
            name: data
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - hostPath:
            path: /var/lib/datasets
            type: Directory
          name: data
  status:
    active: 1
    ready: 0
    startTime: '2026-12-31T03:27:58Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:27:58Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
      batch.kubernetes.io/job-name: train
      controller-uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
      job-name: train
    name: train-hrxfq
    namespace: host-path-absent
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
    resourceVersion: '436'
    uid: 95e2e5f0-6408-4bff-ad44-be0c69fd7928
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
      - mountPath: /state
        name: data
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-p6q2k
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
    - hostPath:
        path: /var/lib/datasets
        type: Directory
      name: data
    - name: kube-api-access-p6q2k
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
      lastTransitionTime: '2026-12-31T03:27:59Z'
      observedGeneration: 1
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:59Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:59Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:59Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:58Z'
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
          reason: ContainerCreating
      volumeMounts:
      - mountPath: /state
        name: data
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-p6q2k
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T03:27:59Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:27:59.069448Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-hrxfq
    namespace: host-path-absent
    resourceVersion: '398'
    uid: 95e2e5f0-6408-4bff-ad44-be0c69fd7928
  kind: Event
  lastTimestamp: null
  message: Successfully assigned host-path-absent/train-hrxfq to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:27:59Z'
    name: train-hrxfq.18f638ea0cce7fab
    namespace: host-path-absent
    resourceVersion: '407'
    uid: 615a1880-660d-4a8f-8515-02a9fbf2d74e
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 7
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:59Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-hrxfq
    namespace: host-path-absent
    resourceVersion: '403'
    uid: 95e2e5f0-6408-4bff-ad44-be0c69fd7928
  kind: Event
  lastTimestamp: '2026-12-31T03:28:31Z'
  message: 'MountVolume.SetUp failed for volume "data" : hostPath type check failed:
    /var/lib/datasets is not a directory'
  metadata:
    creationTimestamp: '2026-12-31T03:28:00Z'
    name: train-hrxfq.18f638ea1af6c44f
    namespace: host-path-absent
    resourceVersion: '1203'
    uid: 3de8e08e-ee12-4e35-bdaa-eab33d817ba7
  reason: FailedMount
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:58Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: host-path-absent
    resourceVersion: '395'
    uid: 8b8a0577-4f43-4e83-81d5-9ed7d1c725d9
  kind: Event
  lastTimestamp: '2026-12-31T03:27:58Z'
  message: 'Created pod: train-hrxfq'
  metadata:
    creationTimestamp: '2026-12-31T03:27:59Z'
    name: train.18f638ea05727dbb
    namespace: host-path-absent
    resourceVersion: '405'
    uid: 8fde771e-c202-43c6-8b09-0ed2cb2700e7
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
