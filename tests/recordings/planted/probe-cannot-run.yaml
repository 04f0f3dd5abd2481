# at: 2026-12-31T03:29:12Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    labels:
      kubernetes.io/metadata.name: probe-cannot-run
    name: probe-cannot-run
    resourceVersion: '591'
    uid: 178673f2-0a0e-4bd0-a412-fdae1593f774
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
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: default
    namespace: probe-cannot-run
    resourceVersion: '595'
    uid: 6ae603f2-6489-4960-8f1a-5c2f9a528509
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:28:03Z'
    name: kube-root-ca.crt
    namespace: probe-cannot-run
    resourceVersion: '594'
    uid: a588cf65-e844-43ba-94da-97d22e08d4ff
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T03:28:04Z'
    generation: 1
    name: serve
    namespace: probe-cannot-run
    resourceVersion: '1255'
    uid: b201c295-ab85-4b18-87a1-bb579b42ffe8
  spec:
    progressDeadlineSeconds: 30
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: serve
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: serve
      spec:
        containers:
        - command:
          - sh
          - -c
          - echo epoch 1; exec sleep 3600
          image: registry.example.com/ml/trainer:v1
          imagePullPolicy: IfNotPresent
          name: server
          readinessProbe:
            exec:
              command:
              - grpc_health_probe
            failureThreshold: 3
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 64Mi
            requests:
              cpu: 10m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T03:28:04Z'
      lastUpdateTime: '2026-12-31T03:28:04Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T03:28:35Z'
      lastUpdateTime: '2026-12-31T03:28:35Z'
      message: ReplicaSet "serve-7685bbbdc6" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: 'False'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T03:28:04Z'
    generation: 1
    labels:
      app: serve
      pod-template-hash: 7685bbbdc6
    name: serve-7685bbbdc6
    namespace: probe-cannot-run
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: serve
      uid: b201c295-ab85-4b18-87a1-bb579b42ffe8
    resourceVersion: '630'
    uid: 539b0997-bd28-48f9-99be-486b5457a958
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: serve
        pod-template-hash: 7685bbbdc6
    template:
      metadata:
        labels:
          app: serve
          pod-template-hash: 7685bbbdc6
      spec:
        containers:
        - command:
          - sh
          - -c
          - echo epoch 1; exec sleep 3600
          image: registry.example.com/ml/trainer:v1
          imagePullPolicy: IfNotPresent
          name: server
          readinessProbe:
            exec:
              command:
              - grpc_health_probe
            failureThreshold: 3
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 64Mi
            requests:
              cpu: 10m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    generateName: serve-7685bbbdc6-
    generation: 1
    labels:
      app: serve
      pod-template-hash: 7685bbbdc6
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: serve-7685bbbdc6
      uid: 539b0997-bd28-48f9-99be-486b5457a958
    resourceVersion: '844'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  spec:
    containers:
    - command:
      - sh
      - -c
      - echo epoch 1; exec sleep 3600
      image: registry.example.com/ml/trainer:v1
      imagePullPolicy: IfNotPresent
      name: server
      readinessProbe:
        exec:
          command:
          - grpc_health_probe
        failureThreshold: 3
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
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
        name: kube-api-access-zg8s8
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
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
    - name: kube-api-access-zg8s8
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
      lastTransitionTime: '2026-12-31T03:28:04Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:04Z'
      message: 'containers with unready status: [server]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:04Z'
      message: 'containers with unready status: [server]'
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
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://8ef9599434f149597830560fbd712c6f654b1cbd8780d7cc537d7afcdaf8ca1d
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState: {}
      name: server
      ready: false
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
          startedAt: '2026-12-31T03:28:09Z'
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-zg8s8
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.26
    podIPs:
    - ip: 10.244.0.26
    qosClass: Burstable
    startTime: '2026-12-31T03:28:04Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:04.525821Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '616'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: null
  message: Successfully assigned probe-cannot-run/serve-7685bbbdc6-x9vqj to node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    name: serve-7685bbbdc6-x9vqj.18f638eb5208308f
    namespace: probe-cannot-run
    resourceVersion: '623'
    uid: 4ef201c3-3108-4554-997f-05c962ab0f70
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:07Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:28:07Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:08Z'
    name: serve-7685bbbdc6-x9vqj.18f638ebf7369112
    namespace: probe-cannot-run
    resourceVersion: '756'
    uid: c3fa2f31-51db-41a4-aca2-827742b2fbab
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
  firstTimestamp: '2026-12-31T03:28:07Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:28:07Z'
  message: 'Created container: server'
  metadata:
    creationTimestamp: '2026-12-31T03:28:08Z'
    name: serve-7685bbbdc6-x9vqj.18f638ebfafe5568
    namespace: probe-cannot-run
    resourceVersion: '760'
    uid: 624a48e2-b6e2-4866-adc3-d02f43069512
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
  firstTimestamp: '2026-12-31T03:28:09Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:28:09Z'
  message: Started container server
  metadata:
    creationTimestamp: '2026-12-31T03:28:09Z'
    name: serve-7685bbbdc6-x9vqj.18f638ec7c1e5bb0
    namespace: probe-cannot-run
    resourceVersion: '803'
    uid: 094a46d7-be06-48b7-af85-dd8e0f75fbd1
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
  firstTimestamp: '2026-12-31T03:28:11Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:28:11Z'
  message: 'Readiness probe errored and resulted in unknown state: rpc error: code
    = Unknown desc = failed to exec in container: failed to start exec "544293a48040d989a6ec5045286e0f19cc3b2d347152fddbdc172ea259609c85":
    OCI runtime exec failed: exec failed: unable to start container process: exec:
    "grpc_health_probe": executable file not found in $PATH: unknown'
  metadata:
    creationTimestamp: '2026-12-31T03:28:11Z'
    name: serve-7685bbbdc6-x9vqj.18f638ecd9133a64
    namespace: probe-cannot-run
    resourceVersion: '848'
    uid: 46dd8a5d-c939-40e5-9902-b471758c40a2
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:12Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:28:12Z'
  message: 'Readiness probe errored and resulted in unknown state: rpc error: code
    = Unknown desc = failed to exec in container: failed to start exec "78ef78f467919a7984e6693894fe2476b3dfc99a550f8256a99b3dd6946534ba":
    OCI runtime exec failed: exec failed: unable to start container process: exec:
    "grpc_health_probe": executable file not found in $PATH: unknown'
  metadata:
    creationTimestamp: '2026-12-31T03:28:12Z'
    name: serve-7685bbbdc6-x9vqj.18f638ed2e25bc5b
    namespace: probe-cannot-run
    resourceVersion: '892'
    uid: 1b2f4f3e-217c-4bfa-be39-dc7677b55a72
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:21Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:28:21Z'
  message: 'Readiness probe errored and resulted in unknown state: rpc error: code
    = Unknown desc = failed to exec in container: failed to start exec "bd37114bdeebaf3c253e75f5a6d55034e0e838ee9baffc3a56c78720c2008698":
    OCI runtime exec failed: exec failed: unable to start container process: exec:
    "grpc_health_probe": executable file not found in $PATH: unknown'
  metadata:
    creationTimestamp: '2026-12-31T03:28:21Z'
    name: serve-7685bbbdc6-x9vqj.18f638ef59271ce6
    namespace: probe-cannot-run
    resourceVersion: '1058'
    uid: d567c770-0ab0-444d-87d7-c2c06cc200a9
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:31Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:28:31Z'
  message: 'Readiness probe errored and resulted in unknown state: rpc error: code
    = Unknown desc = failed to exec in container: failed to start exec "a3b71cca633c69a37442e800a7e35bd881a8e5590449e734c1a9d4901efac161":
    OCI runtime exec failed: exec failed: unable to start container process: exec:
    "grpc_health_probe": executable file not found in $PATH: unknown'
  metadata:
    creationTimestamp: '2026-12-31T03:28:31Z'
    name: serve-7685bbbdc6-x9vqj.18f638f1b2c4f3dc
    namespace: probe-cannot-run
    resourceVersion: '1212'
    uid: 2f30abdd-d988-471e-8163-c595b87cbadc
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:41Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:28:41Z'
  message: 'Readiness probe errored and resulted in unknown state: rpc error: code
    = Unknown desc = failed to exec in container: failed to start exec "afcc99f307956161102bc88fc04e9e240aa36d2737d6db6d730a977f79a9e8e8":
    OCI runtime exec failed: exec failed: unable to start container process: exec:
    "grpc_health_probe": executable file not found in $PATH: unknown'
  metadata:
    creationTimestamp: '2026-12-31T03:28:41Z'
    name: serve-7685bbbdc6-x9vqj.18f638f4066a5a49
    namespace: probe-cannot-run
    resourceVersion: '1322'
    uid: 67401331-1706-455e-90d9-5d9451904723
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:51Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:28:51Z'
  message: 'Readiness probe errored and resulted in unknown state: rpc error: code
    = Unknown desc = failed to exec in container: failed to start exec "daa8b03b589d7fa8713329029d8bc923a1a67f130e0244f1004c95d1a904c87d":
    OCI runtime exec failed: exec failed: unable to start container process: exec:
    "grpc_health_probe": executable file not found in $PATH: unknown'
  metadata:
    creationTimestamp: '2026-12-31T03:28:51Z'
    name: serve-7685bbbdc6-x9vqj.18f638f65d152409
    namespace: probe-cannot-run
    resourceVersion: '1395'
    uid: 68cbb745-4210-4b4c-be6f-bc588e5b6a9a
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:29:01Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:29:01Z'
  message: 'Readiness probe errored and resulted in unknown state: rpc error: code
    = Unknown desc = failed to exec in container: failed to start exec "1d380b2312b6b58f8d64357a61168d61e2cdc302a9e820c87bcf96729c22aeaf":
    OCI runtime exec failed: exec failed: unable to start container process: exec:
    "grpc_health_probe": executable file not found in $PATH: unknown'
  metadata:
    creationTimestamp: '2026-12-31T03:29:01Z'
    name: serve-7685bbbdc6-x9vqj.18f638f8ab41c7ad
    namespace: probe-cannot-run
    resourceVersion: '1436'
    uid: 98e6cfb3-ed33-495f-a1ec-1c42881fa0a9
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:29:11Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-7685bbbdc6-x9vqj
    namespace: probe-cannot-run
    resourceVersion: '619'
    uid: d02454cb-9ec8-4f8c-a8ad-b5e14c15985f
  kind: Event
  lastTimestamp: '2026-12-31T03:29:11Z'
  message: 'Readiness probe errored and resulted in unknown state: rpc error: code
    = Unknown desc = failed to exec in container: failed to start exec "1e23e06bf3a99e389ad487ab9614755245ca0bd121d7ea95c58e082a0183af5b":
    OCI runtime exec failed: exec failed: unable to start container process: exec:
    "grpc_health_probe": executable file not found in $PATH: unknown'
  metadata:
    creationTimestamp: '2026-12-31T03:29:11Z'
    name: serve-7685bbbdc6-x9vqj.18f638faff99a552
    namespace: probe-cannot-run
    resourceVersion: '1484'
    uid: 5e45fe99-35d5-4b70-bf6d-b4eaa283597c
  reason: Unhealthy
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
    apiVersion: apps/v1
    kind: ReplicaSet
    name: serve-7685bbbdc6
    namespace: probe-cannot-run
    resourceVersion: '611'
    uid: 539b0997-bd28-48f9-99be-486b5457a958
  kind: Event
  lastTimestamp: '2026-12-31T03:28:04Z'
  message: 'Created pod: serve-7685bbbdc6-x9vqj'
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    name: serve-7685bbbdc6.18f638eb4fdb250d
    namespace: probe-cannot-run
    resourceVersion: '624'
    uid: 1a8ab971-b26c-4beb-b041-81119679abcb
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ''
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:04Z'
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: serve
    namespace: probe-cannot-run
    resourceVersion: '605'
    uid: b201c295-ab85-4b18-87a1-bb579b42ffe8
  kind: Event
  lastTimestamp: '2026-12-31T03:28:04Z'
  message: Scaled up replica set serve-7685bbbdc6 from 0 to 1
  metadata:
    creationTimestamp: '2026-12-31T03:28:04Z'
    name: serve.18f638eb4bb15834
    namespace: probe-cannot-run
    resourceVersion: '613'
    uid: 64fc5bf9-d855-43b7-a637-52a712fd8280
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ''
  source:
    component: deployment-controller
  type: Normal
