# at: 2026-12-31T03:28:54Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    labels:
      kubernetes.io/metadata.name: image-never-pulled
    name: image-never-pulled
    resourceVersion: '309'
    uid: 0a1f8a3e-98e1-4829-ac68-9d4af8cb0d0e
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
    namespace: image-never-pulled
    resourceVersion: '311'
    uid: db4babe1-3810-41c1-9d88-d65bb581c43e
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    name: kube-root-ca.crt
    namespace: image-never-pulled
    resourceVersion: '310'
    uid: ae8ef933-a609-410c-9931-692d15d94475
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: c9b567f0-fd84-42c0-ab62-2e081db74554
      batch.kubernetes.io/job-name: train
      controller-uid: c9b567f0-fd84-42c0-ab62-2e081db74554
      job-name: train
    name: train
    namespace: image-never-pulled
    resourceVersion: '328'
    uid: c9b567f0-fd84-42c0-ab62-2e081db74554
  spec:
    backoffLimit: 20
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: c9b567f0-fd84-42c0-ab62-2e081db74554
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: c9b567f0-fd84-42c0-ab62-2e081db74554
          batch.kubernetes.io/job-name: train
          controller-uid: c9b567f0-fd84-42c0-ab62-2e081db74554
          job-name: train
      spec:
        containers:
        - command:
          - sh
          - -c
          - echo epoch 1; exec sleep 3600
          image: 127.0.0.1:5000/ml/trainer:v8
          imagePullPolicy: Never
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
    startTime: '2026-12-31T03:27:50Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:27:51Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: c9b567f0-fd84-42c0-ab62-2e081db74554
      batch.kubernetes.io/job-name: train
      controller-uid: c9b567f0-fd84-42c0-ab62-2e081db74554
      job-name: train
    name: train-6zcgp
    namespace: image-never-pulled
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: c9b567f0-fd84-42c0-ab62-2e081db74554
    resourceVersion: '459'
    uid: 010276d7-eaf8-4847-9e90-c93dfc554fc1
  spec:
    containers:
    - command:
      - sh
      - -c
      - echo epoch 1; exec sleep 3600
      image: 127.0.0.1:5000/ml/trainer:v8
      imagePullPolicy: Never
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
        name: kube-api-access-6fpd5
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
    - name: kube-api-access-6fpd5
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
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:51Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:51Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:51Z'
      message: 'containers with unready status: [train]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:51Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: 127.0.0.1:5000/ml/trainer:v8
      imageID: ''
      lastState: {}
      name: train
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          message: Container image "127.0.0.1:5000/ml/trainer:v8" is not present with
            pull policy of Never
          reason: ErrImageNeverPull
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-6fpd5
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Pending
    podIP: 10.244.0.11
    podIPs:
    - ip: 10.244.0.11
    qosClass: Burstable
    startTime: '2026-12-31T03:27:51Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:27:51.804890Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-6zcgp
    namespace: image-never-pulled
    resourceVersion: '325'
    uid: 010276d7-eaf8-4847-9e90-c93dfc554fc1
  kind: Event
  lastTimestamp: null
  message: Successfully assigned image-never-pulled/train-6zcgp to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:27:51Z'
    name: train-6zcgp.18f638e85bce5331
    namespace: image-never-pulled
    resourceVersion: '331'
    uid: 99a08d68-144b-4ca9-8248-f82409aaad56
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:58Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-6zcgp
    namespace: image-never-pulled
    resourceVersion: '329'
    uid: 010276d7-eaf8-4847-9e90-c93dfc554fc1
  kind: Event
  lastTimestamp: '2026-12-31T03:28:47Z'
  message: Container image "127.0.0.1:5000/ml/trainer:v8" is not present with pull
    policy of Never
  metadata:
    creationTimestamp: '2026-12-31T03:27:59Z'
    name: train-6zcgp.18f638e9cff75d92
    namespace: image-never-pulled
    resourceVersion: '1367'
    uid: 40ec5cef-f68a-4984-be5b-3420bd2f0f2c
  reason: ErrImageNeverPull
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:58Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-6zcgp
    namespace: image-never-pulled
    resourceVersion: '329'
    uid: 010276d7-eaf8-4847-9e90-c93dfc554fc1
  kind: Event
  lastTimestamp: '2026-12-31T03:28:47Z'
  message: 'Error: ErrImageNeverPull'
  metadata:
    creationTimestamp: '2026-12-31T03:27:59Z'
    name: train-6zcgp.18f638e9cff8f189
    namespace: image-never-pulled
    resourceVersion: '1368'
    uid: 5e55e967-f204-43c2-9b0e-510bf73aa742
  reason: Failed
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:51Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: image-never-pulled
    resourceVersion: '312'
    uid: c9b567f0-fd84-42c0-ab62-2e081db74554
  kind: Event
  lastTimestamp: '2026-12-31T03:27:51Z'
  message: 'Created pod: train-6zcgp'
  metadata:
    creationTimestamp: '2026-12-31T03:27:51Z'
    name: train.18f638e84c2869c1
    namespace: image-never-pulled
    resourceVersion: '327'
    uid: 2a98a2c6-f4ba-4dda-803c-54cbfff45404
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
