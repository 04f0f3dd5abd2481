# at: 2026-12-31T03:28:52Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    labels:
      kubernetes.io/metadata.name: index-recovered
    name: index-recovered
    resourceVersion: '298'
    uid: 58d8011a-d118-4e1a-9b37-f18bf0e8c4c6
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
    namespace: index-recovered
    resourceVersion: '301'
    uid: 3e040f58-5047-46ad-b7ca-0bb4d6388bb3
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    name: kube-root-ca.crt
    namespace: index-recovered
    resourceVersion: '299'
    uid: 0fbe4163-f28e-4619-8799-473ff72a6137
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6756854e-4e56-4965-9041-14700733910a
      batch.kubernetes.io/job-name: train
      controller-uid: 6756854e-4e56-4965-9041-14700733910a
      job-name: train
    name: train
    namespace: index-recovered
    resourceVersion: '891'
    uid: 6756854e-4e56-4965-9041-14700733910a
  spec:
    backoffLimit: 2147483647
    backoffLimitPerIndex: 2
    completionMode: Indexed
    completions: 2
    manualSelector: false
    parallelism: 2
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 6756854e-4e56-4965-9041-14700733910a
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 6756854e-4e56-4965-9041-14700733910a
          batch.kubernetes.io/job-name: train
          controller-uid: 6756854e-4e56-4965-9041-14700733910a
          job-name: train
      spec:
        containers:
        - command:
          - sh
          - -c
          - '[ "$JOB_COMPLETION_INDEX" = 0 ] || [ -e /state/tried ] || { touch /state/tried;
            exit 1; }; echo epoch 1; exec sleep 3600'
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
            name: work
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - hostPath:
            path: /var/lib/checkpoints
            type: DirectoryOrCreate
          name: work
  status:
    active: 2
    failed: 1
    failedIndexes: ''
    ready: 2
    startTime: '2026-12-31T03:27:50Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: '0'
      batch.kubernetes.io/job-index-failure-count: '0'
    creationTimestamp: '2026-12-31T03:27:50Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-0-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6756854e-4e56-4965-9041-14700733910a
      batch.kubernetes.io/job-completion-index: '0'
      batch.kubernetes.io/job-name: train
      controller-uid: 6756854e-4e56-4965-9041-14700733910a
      job-name: train
    name: train-0-zld92
    namespace: index-recovered
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: 6756854e-4e56-4965-9041-14700733910a
    resourceVersion: '504'
    uid: b3fa9366-5f19-465d-a613-322dedc01c97
  spec:
    containers:
    - command:
      - sh
      - -c
      - '[ "$JOB_COMPLETION_INDEX" = 0 ] || [ -e /state/tried ] || { touch /state/tried;
        exit 1; }; echo epoch 1; exec sleep 3600'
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
      - mountPath: /state
        name: work
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-s8dx9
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
    - hostPath:
        path: /var/lib/checkpoints
        type: DirectoryOrCreate
      name: work
    - name: kube-api-access-s8dx9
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
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:50Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:00Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:00Z'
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
      containerID: containerd://0eb89722ae68a030f5fc3abb63da31a6eb53ff1ab16a1346455a585b6d74ea4f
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
      - mountPath: /state
        name: work
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-s8dx9
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.9
    podIPs:
    - ip: 10.244.0.9
    qosClass: Burstable
    startTime: '2026-12-31T03:27:50Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: '1'
      batch.kubernetes.io/job-index-failure-count: '0'
    creationTimestamp: '2026-12-31T03:27:50Z'
    generateName: train-1-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6756854e-4e56-4965-9041-14700733910a
      batch.kubernetes.io/job-completion-index: '1'
      batch.kubernetes.io/job-name: train
      controller-uid: 6756854e-4e56-4965-9041-14700733910a
      job-name: train
    name: train-1-j6fm4
    namespace: index-recovered
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: 6756854e-4e56-4965-9041-14700733910a
    resourceVersion: '804'
    uid: 50756bcd-bda7-41fd-928d-79053faf4102
  spec:
    containers:
    - command:
      - sh
      - -c
      - '[ "$JOB_COMPLETION_INDEX" = 0 ] || [ -e /state/tried ] || { touch /state/tried;
        exit 1; }; echo epoch 1; exec sleep 3600'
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
      - mountPath: /state
        name: work
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-5pzqt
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
    - hostPath:
        path: /var/lib/checkpoints
        type: DirectoryOrCreate
      name: work
    - name: kube-api-access-5pzqt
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
      lastTransitionTime: '2026-12-31T03:28:02Z'
      observedGeneration: 1
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:51Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:00Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:00Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:27:51Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://783206a5370bdf66fb84beeaefe2760692ae322f89926e6115f7437b9d7f6666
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
          containerID: containerd://783206a5370bdf66fb84beeaefe2760692ae322f89926e6115f7437b9d7f6666
          exitCode: 1
          finishedAt: '2026-12-31T03:27:58Z'
          reason: Error
          startedAt: '2026-12-31T03:27:58Z'
      volumeMounts:
      - mountPath: /state
        name: work
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-5pzqt
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Failed
    podIP: 10.244.0.8
    podIPs:
    - ip: 10.244.0.8
    qosClass: Burstable
    startTime: '2026-12-31T03:27:51Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: '1'
      batch.kubernetes.io/job-index-failure-count: '1'
    creationTimestamp: '2026-12-31T03:28:08Z'
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: train-1-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6756854e-4e56-4965-9041-14700733910a
      batch.kubernetes.io/job-completion-index: '1'
      batch.kubernetes.io/job-name: train
      controller-uid: 6756854e-4e56-4965-9041-14700733910a
      job-name: train
    name: train-1-vqzvp
    namespace: index-recovered
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: train
      uid: 6756854e-4e56-4965-9041-14700733910a
    resourceVersion: '855'
    uid: 08bf88f9-e52a-4cae-92ee-d0f0ead98f97
  spec:
    containers:
    - command:
      - sh
      - -c
      - '[ "$JOB_COMPLETION_INDEX" = 0 ] || [ -e /state/tried ] || { touch /state/tried;
        exit 1; }; echo epoch 1; exec sleep 3600'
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
      - mountPath: /state
        name: work
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-j4ng7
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
    - hostPath:
        path: /var/lib/checkpoints
        type: DirectoryOrCreate
      name: work
    - name: kube-api-access-j4ng7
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
      lastTransitionTime: '2026-12-31T03:28:08Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:11Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:11Z'
      observedGeneration: 1
      status: 'True'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:08Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://65e90475c4aa2706aeace23741a54104efbd22c792939b5b1c0136ece39fce27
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
          startedAt: '2026-12-31T03:28:11Z'
      volumeMounts:
      - mountPath: /state
        name: work
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-j4ng7
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.35
    podIPs:
    - ip: 10.244.0.35
    qosClass: Burstable
    startTime: '2026-12-31T03:28:08Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:27:50.907847Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-0-zld92
    namespace: index-recovered
    resourceVersion: '308'
    uid: b3fa9366-5f19-465d-a613-322dedc01c97
  kind: Event
  lastTimestamp: null
  message: Successfully assigned index-recovered/train-0-zld92 to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    name: train-0-zld92.18f638e82656585c
    namespace: index-recovered
    resourceVersion: '317'
    uid: a21f3754-7f0f-4620-a1f4-ed4fb19463ea
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:57Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-0-zld92
    namespace: index-recovered
    resourceVersion: '313'
    uid: b3fa9366-5f19-465d-a613-322dedc01c97
  kind: Event
  lastTimestamp: '2026-12-31T03:27:57Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:27:58Z'
    name: train-0-zld92.18f638e9c72aa838
    namespace: index-recovered
    resourceVersion: '396'
    uid: 7f454007-d60c-4196-b9cd-412d8d489412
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
    name: train-0-zld92
    namespace: index-recovered
    resourceVersion: '313'
    uid: b3fa9366-5f19-465d-a613-322dedc01c97
  kind: Event
  lastTimestamp: '2026-12-31T03:27:58Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:27:59Z'
    name: train-0-zld92.18f638e9cffd8cfd
    namespace: index-recovered
    resourceVersion: '411'
    uid: 67b2208b-4858-44d4-8a76-eb304166ceb8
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
    name: train-0-zld92
    namespace: index-recovered
    resourceVersion: '313'
    uid: b3fa9366-5f19-465d-a613-322dedc01c97
  kind: Event
  lastTimestamp: '2026-12-31T03:27:59Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:00Z'
    name: train-0-zld92.18f638ea431dcf7a
    namespace: index-recovered
    resourceVersion: '435'
    uid: e235fc48-d082-443e-a896-80b7080c728e
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:27:51.116095Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-1-j6fm4
    namespace: index-recovered
    resourceVersion: '315'
    uid: 50756bcd-bda7-41fd-928d-79053faf4102
  kind: Event
  lastTimestamp: null
  message: Successfully assigned index-recovered/train-1-j6fm4 to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:27:51Z'
    name: train-1-j6fm4.18f638e832c00914
    namespace: index-recovered
    resourceVersion: '322'
    uid: 37b9db11-3bef-46bb-a81c-60e634c97558
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:57Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-1-j6fm4
    namespace: index-recovered
    resourceVersion: '318'
    uid: 50756bcd-bda7-41fd-928d-79053faf4102
  kind: Event
  lastTimestamp: '2026-12-31T03:27:57Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:27:57Z'
    name: train-1-j6fm4.18f638e9971b32df
    namespace: index-recovered
    resourceVersion: '369'
    uid: a5ac14d1-05cb-4135-bc16-ab53bc916d21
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
  firstTimestamp: '2026-12-31T03:27:57Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-1-j6fm4
    namespace: index-recovered
    resourceVersion: '318'
    uid: 50756bcd-bda7-41fd-928d-79053faf4102
  kind: Event
  lastTimestamp: '2026-12-31T03:27:57Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:27:57Z'
    name: train-1-j6fm4.18f638e99aeeaf46
    namespace: index-recovered
    resourceVersion: '378'
    uid: 6c344ffd-6c0c-44c4-aa00-0f4f1436142e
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
  firstTimestamp: '2026-12-31T03:27:58Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-1-j6fm4
    namespace: index-recovered
    resourceVersion: '318'
    uid: 50756bcd-bda7-41fd-928d-79053faf4102
  kind: Event
  lastTimestamp: '2026-12-31T03:27:58Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:27:59Z'
    name: train-1-j6fm4.18f638e9f6de765e
    namespace: index-recovered
    resourceVersion: '420'
    uid: 060001c9-f628-4451-b208-a099e01bda11
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:08.538361Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: train-1-vqzvp
    namespace: index-recovered
    resourceVersion: '763'
    uid: 08bf88f9-e52a-4cae-92ee-d0f0ead98f97
  kind: Event
  lastTimestamp: null
  message: Successfully assigned index-recovered/train-1-vqzvp to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:08Z'
    name: train-1-vqzvp.18f638ec4132ce9d
    namespace: index-recovered
    resourceVersion: '767'
    uid: bd04477b-4ce7-4d0f-922d-dc325a403209
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:10Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-1-vqzvp
    namespace: index-recovered
    resourceVersion: '764'
    uid: 08bf88f9-e52a-4cae-92ee-d0f0ead98f97
  kind: Event
  lastTimestamp: '2026-12-31T03:28:10Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:10Z'
    name: train-1-vqzvp.18f638ecb7a55ce8
    namespace: index-recovered
    resourceVersion: '832'
    uid: f4cebab4-4c91-4202-9a50-7e2f1b106a31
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
  firstTimestamp: '2026-12-31T03:28:10Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-1-vqzvp
    namespace: index-recovered
    resourceVersion: '764'
    uid: 08bf88f9-e52a-4cae-92ee-d0f0ead98f97
  kind: Event
  lastTimestamp: '2026-12-31T03:28:10Z'
  message: 'Created container: train'
  metadata:
    creationTimestamp: '2026-12-31T03:28:10Z'
    name: train-1-vqzvp.18f638ecb9d090d9
    namespace: index-recovered
    resourceVersion: '836'
    uid: 17af6496-224d-4431-b635-2508eee3ee7e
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
  firstTimestamp: '2026-12-31T03:28:11Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{train}
    kind: Pod
    name: train-1-vqzvp
    namespace: index-recovered
    resourceVersion: '764'
    uid: 08bf88f9-e52a-4cae-92ee-d0f0ead98f97
  kind: Event
  lastTimestamp: '2026-12-31T03:28:11Z'
  message: Started container train
  metadata:
    creationTimestamp: '2026-12-31T03:28:11Z'
    name: train-1-vqzvp.18f638ecdc10ccc3
    namespace: index-recovered
    resourceVersion: '849'
    uid: 80745ce2-344f-493a-9178-47b3f7373b3d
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
    namespace: index-recovered
    resourceVersion: '306'
    uid: 6756854e-4e56-4965-9041-14700733910a
  kind: Event
  lastTimestamp: '2026-12-31T03:27:50Z'
  message: 'Created pod: train-0-zld92'
  metadata:
    creationTimestamp: '2026-12-31T03:27:50Z'
    name: train.18f638e820ab0b39
    namespace: index-recovered
    resourceVersion: '316'
    uid: 3b52bec5-7a90-4a6c-a8f6-f043b9569151
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:27:50Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: index-recovered
    resourceVersion: '306'
    uid: 6756854e-4e56-4965-9041-14700733910a
  kind: Event
  lastTimestamp: '2026-12-31T03:27:50Z'
  message: 'Created pod: train-1-j6fm4'
  metadata:
    creationTimestamp: '2026-12-31T03:27:51Z'
    name: train.18f638e82af32713
    namespace: index-recovered
    resourceVersion: '320'
    uid: 7bef73a9-17a2-4e5e-8dc2-59e16ea27f6b
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:08Z'
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: train
    namespace: index-recovered
    resourceVersion: '462'
    uid: 6756854e-4e56-4965-9041-14700733910a
  kind: Event
  lastTimestamp: '2026-12-31T03:28:08Z'
  message: 'Created pod: train-1-vqzvp'
  metadata:
    creationTimestamp: '2026-12-31T03:28:08Z'
    name: train.18f638ec3c9a9d63
    namespace: index-recovered
    resourceVersion: '765'
    uid: b3c8cd1f-78de-40d1-913d-8e142271e85d
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ''
  source:
    component: job-controller
  type: Normal
