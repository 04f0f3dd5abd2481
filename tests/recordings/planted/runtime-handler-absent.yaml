# at: 2026-12-31T03:29:00Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:27:58Z'
    labels:
      kubernetes.io/metadata.name: runtime-handler-absent
    name: runtime-handler-absent
    resourceVersion: '397'
    uid: aacb633e-84a3-4295-a9cf-e12f6f8a684e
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
    namespace: runtime-handler-absent
    resourceVersion: '404'
    uid: 57f488a8-d1e6-47bb-88ae-360ef6fc1dc4
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:27:58Z'
    name: kube-root-ca.crt
    namespace: runtime-handler-absent
    resourceVersion: '402'
    uid: 2d41fd46-8c5e-4e4d-b315-1debb1275338
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:28:00Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 96114e37-a184-4e7f-9cef-9854a6d08560
      batch.kubernetes.io/job-name: train
      controller-uid: 96114e37-a184-4e7f-9cef-9854a6d08560
      job-name: train
    name: train
    namespace: runtime-handler-absent
    resourceVersion: '450'
    uid: 96114e37-a184-4e7f-9cef-9854a6d08560
  spec:
    backoffLimit: 20
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 96114e37-a184-4e7f-9cef-9854a6d08560
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 96114e37-a184-4e7f-9cef-9854a6d08560
          batch.kubernetes.io/job-name: train
          controller-uid: 96114e37-a184-4e7f-9cef-9854a6d08560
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
        restartPolicy: OnFailure
        runtimeClassName: sandboxed
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
  status:
    active: 1
    ready: 0
    startTime: '2026-12-31T03:28:00Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:28:00Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 96114e37-a184-4e7f-9cef-9854a6d08560
      batch.kubernetes.io/job-name: train
      controller-uid: 96114e37-a184-4e7f-9cef-9854a6d08560
      job-name: train
    name: train-zsfwq
    namespace: runtime-handler-absent
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: 96114e37-a184-4e7f-9cef-9854a6d08560
    resourceVersion: '464'
    uid: 8689a042-2194-446b-a334-c8132df0fbd7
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
        name: kube-api-access-fthts
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: OnFailure
    runtimeClassName: sandboxed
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
    - name: kube-api-access-fthts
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
      lastTransitionTime: '2026-12-31T03:28:00Z'
      observedGeneration: 1
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:00Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:00Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:00Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:00Z'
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
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fthts
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Pending
    qosClass: Burstable
    startTime: '2026-12-31T03:28:00Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:00.863637Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-zsfwq
    namespace: runtime-handler-absent
    resourceVersion: '447'
    uid: 8689a042-2194-446b-a334-c8132df0fbd7
  kind: Event
  lastTimestamp: null
  message: Successfully assigned runtime-handler-absent/train-zsfwq to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:00Z'
    name: train-zsfwq.18f638ea77bfd8f2
    namespace: runtime-handler-absent
    resourceVersion: '455'
    uid: 982ab180-0783-40cc-8e89-7c76b3fccb17
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 5
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:01Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-zsfwq
    namespace: runtime-handler-absent
    resourceVersion: '451'
    uid: 8689a042-2194-446b-a334-c8132df0fbd7
  kind: Event
  lastTimestamp: '2026-12-31T03:28:53Z'
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed
    to get sandbox runtime: no runtime for "runsc" is configured'
  metadata:
    creationTimestamp: '2026-12-31T03:28:01Z'
    name: train-zsfwq.18f638ea8ad636ee
    namespace: runtime-handler-absent
    resourceVersion: '1406'
    uid: ffe47977-559b-4bf2-a5a2-7678af13930c
  reason: FailedCreatePodSandBox
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:00Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: runtime-handler-absent
    resourceVersion: '444'
    uid: 96114e37-a184-4e7f-9cef-9854a6d08560
  kind: Event
  lastTimestamp: '2026-12-31T03:28:00Z'
  message: 'Created pod: train-zsfwq'
  metadata:
    creationTimestamp: '2026-12-31T03:28:00Z'
    name: train.18f638ea717efdcf
    namespace: runtime-handler-absent
    resourceVersion: '453'
    uid: 40c16d3a-f9a7-4124-936c-f35d6b54d3ef
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
