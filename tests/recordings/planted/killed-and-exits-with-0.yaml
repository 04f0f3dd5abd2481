# at: 2026-12-31T03:29:17Z
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-31T03:28:06Z'
    labels:
      kubernetes.io/metadata.name: killed-and-exits-with-0
    name: killed-and-exits-with-0
    resourceVersion: '679'
    uid: 8a9011ea-9b6f-4dae-9a55-0d6447b1562e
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
    creationTimestamp: '2026-12-31T03:28:06Z'
    name: default
    namespace: killed-and-exits-with-0
    resourceVersion: '682'
    uid: 64c5e3e2-3310-40db-bd0a-e3a1fad03117
- apiVersion: v1
  data:
    ca.crt: ''
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-31T03:28:06Z'
    name: kube-root-ca.crt
    namespace: killed-and-exits-with-0
    resourceVersion: '681'
    uid: 0189cbaf-faa0-4f46-b7e2-53dca767cd78
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-31T03:28:06Z'
    generation: 1
    name: serve
    namespace: killed-and-exits-with-0
    resourceVersion: '1515'
    uid: a04b11d5-4753-4d6f-a23a-80c9928f7c5e
  spec:
    progressDeadlineSeconds: 600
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
          - trap 'echo checkpoint saved; exit 0' TERM; echo epoch 1; sleep 3600 &
            wait
          image: registry.example.com/ml/trainer:v1
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 2
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 3
            successThreshold: 1
            timeoutSeconds: 1
          name: server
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
    - lastTransitionTime: '2026-12-31T03:28:06Z'
      lastUpdateTime: '2026-12-31T03:28:10Z'
      message: ReplicaSet "serve-84449bc89d" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    - lastTransitionTime: '2026-12-31T03:29:16Z'
      lastUpdateTime: '2026-12-31T03:29:16Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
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
    creationTimestamp: '2026-12-31T03:28:06Z'
    generation: 1
    labels:
      app: serve
      pod-template-hash: 84449bc89d
    name: serve-84449bc89d
    namespace: killed-and-exits-with-0
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: serve
      uid: a04b11d5-4753-4d6f-a23a-80c9928f7c5e
    resourceVersion: '1514'
    uid: e9dafc57-f6e9-4ab7-8797-91038ddc7b07
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: serve
        pod-template-hash: 84449bc89d
    template:
      metadata:
        labels:
          app: serve
          pod-template-hash: 84449bc89d
      spec:
        containers:
        - command:
          - sh
          - -c
          - trap 'echo checkpoint saved; exit 0' TERM; echo epoch 1; sleep 3600 &
            wait
          image: registry.example.com/ml/trainer:v1
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 2
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 3
            successThreshold: 1
            timeoutSeconds: 1
          name: server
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
    creationTimestamp: '2026-12-31T03:28:06Z'
    generateName: serve-84449bc89d-
    generation: 1
    labels:
      app: serve
      pod-template-hash: 84449bc89d
    name: serve-84449bc89d-mlxf2
    namespace: killed-and-exits-with-0
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: serve-84449bc89d
      uid: e9dafc57-f6e9-4ab7-8797-91038ddc7b07
    resourceVersion: '1513'
    uid: 461705e3-c247-41e2-8fa7-edd7b2eb14ae
  spec:
    containers:
    - command:
      - sh
      - -c
      - trap 'echo checkpoint saved; exit 0' TERM; echo epoch 1; sleep 3600 & wait
      image: registry.example.com/ml/trainer:v1
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 2
        httpGet:
          path: /
          port: 8080
          scheme: HTTP
        periodSeconds: 3
        successThreshold: 1
        timeoutSeconds: 1
      name: server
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
        name: kube-api-access-k8vkm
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
    - name: kube-api-access-k8vkm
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
      lastTransitionTime: '2026-12-31T03:28:07Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:29:16Z'
      message: 'containers with unready status: [server]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:29:16Z'
      message: 'containers with unready status: [server]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T03:28:06Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 10m
        memory: 64Mi
      containerID: containerd://a386db5c862adc425327022f7aceeb7ee685c50b5ddeb12a6cd7fcddce9465b6
      image: registry.example.com/ml/trainer:v1
      imageID: sha256:03572440646187c80baa6f7d74825a1705b64e9cb060b75d946bb58758c61efb
      lastState:
        terminated:
          containerID: containerd://a386db5c862adc425327022f7aceeb7ee685c50b5ddeb12a6cd7fcddce9465b6
          exitCode: 0
          finishedAt: '2026-12-31T03:29:16Z'
          reason: Completed
          startedAt: '2026-12-31T03:29:09Z'
      name: server
      ready: false
      resources:
        limits:
          memory: 64Mi
        requests:
          cpu: 10m
          memory: 64Mi
      restartCount: 4
      started: false
      state:
        waiting:
          message: back-off 40s restarting failed container=server pod=serve-84449bc89d-mlxf2_killed-and-exits-with-0(461705e3-c247-41e2-8fa7-edd7b2eb14ae)
          reason: CrashLoopBackOff
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-k8vkm
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.0.0.11
    hostIPs:
    - ip: 10.0.0.11
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.31
    podIPs:
    - ip: 10.244.0.31
    qosClass: Burstable
    startTime: '2026-12-31T03:28:07Z'
- action: Binding
  apiVersion: v1
  eventTime: '2026-12-31T03:28:06.985710Z'
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: serve-84449bc89d-mlxf2
    namespace: killed-and-exits-with-0
    resourceVersion: '702'
    uid: 461705e3-c247-41e2-8fa7-edd7b2eb14ae
  kind: Event
  lastTimestamp: null
  message: Successfully assigned killed-and-exits-with-0/serve-84449bc89d-mlxf2 to
    node-1
  metadata:
    creationTimestamp: '2026-12-31T03:28:07Z'
    name: serve-84449bc89d-mlxf2.18f638ebe4a70a82
    namespace: killed-and-exits-with-0
    resourceVersion: '710'
    uid: 58148f66-aba1-461a-b5fd-b12f8e1334ae
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-node-1
  source: {}
  type: Normal
- apiVersion: v1
  count: 5
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:09Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-84449bc89d-mlxf2
    namespace: killed-and-exits-with-0
    resourceVersion: '707'
    uid: 461705e3-c247-41e2-8fa7-edd7b2eb14ae
  kind: Event
  lastTimestamp: '2026-12-31T03:29:09Z'
  message: Container image "registry.example.com/ml/trainer:v1" already present on
    machine
  metadata:
    creationTimestamp: '2026-12-31T03:28:09Z'
    name: serve-84449bc89d-mlxf2.18f638ec715bf605
    namespace: killed-and-exits-with-0
    resourceVersion: '1476'
    uid: a900d5a6-a7ef-4446-b6d5-dac0666594f9
  reason: Pulled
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
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-84449bc89d-mlxf2
    namespace: killed-and-exits-with-0
    resourceVersion: '707'
    uid: 461705e3-c247-41e2-8fa7-edd7b2eb14ae
  kind: Event
  lastTimestamp: '2026-12-31T03:29:09Z'
  message: 'Created container: server'
  metadata:
    creationTimestamp: '2026-12-31T03:28:09Z'
    name: serve-84449bc89d-mlxf2.18f638ec7ab1f40b
    namespace: killed-and-exits-with-0
    resourceVersion: '1477'
    uid: a1789d6c-6889-4b7b-826a-dc17d04aba11
  reason: Created
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 5
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:10Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-84449bc89d-mlxf2
    namespace: killed-and-exits-with-0
    resourceVersion: '707'
    uid: 461705e3-c247-41e2-8fa7-edd7b2eb14ae
  kind: Event
  lastTimestamp: '2026-12-31T03:29:09Z'
  message: Started container server
  metadata:
    creationTimestamp: '2026-12-31T03:28:10Z'
    name: serve-84449bc89d-mlxf2.18f638ec9c14308b
    namespace: killed-and-exits-with-0
    resourceVersion: '1479'
    uid: ba2dfd81-ebf2-4069-b8ae-075353e5cbf7
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 10
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:10Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-84449bc89d-mlxf2
    namespace: killed-and-exits-with-0
    resourceVersion: '707'
    uid: 461705e3-c247-41e2-8fa7-edd7b2eb14ae
  kind: Event
  lastTimestamp: '2026-12-31T03:29:16Z'
  message: 'Liveness probe failed: Get "http://10.244.0.31:8080/": dial tcp 10.244.0.31:8080:
    connect: connection refused'
  metadata:
    creationTimestamp: '2026-12-31T03:28:10Z'
    name: serve-84449bc89d-mlxf2.18f638ecace532cb
    namespace: killed-and-exits-with-0
    resourceVersion: '1507'
    uid: 827461ab-36e3-4b73-9768-1d07634202bf
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Warning
- apiVersion: v1
  count: 5
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:13Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-84449bc89d-mlxf2
    namespace: killed-and-exits-with-0
    resourceVersion: '707'
    uid: 461705e3-c247-41e2-8fa7-edd7b2eb14ae
  kind: Event
  lastTimestamp: '2026-12-31T03:29:16Z'
  message: Container server failed liveness probe, will be restarted
  metadata:
    creationTimestamp: '2026-12-31T03:28:13Z'
    name: serve-84449bc89d-mlxf2.18f638ed5fe60627
    namespace: killed-and-exits-with-0
    resourceVersion: '1508'
    uid: 95f262e5-40cc-40c4-a501-bcd52f091b29
  reason: Killing
  reportingComponent: kubelet
  reportingInstance: node-1
  source:
    component: kubelet
    host: node-1
  type: Normal
- apiVersion: v1
  count: 7
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:25Z'
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{server}
    kind: Pod
    name: serve-84449bc89d-mlxf2
    namespace: killed-and-exits-with-0
    resourceVersion: '707'
    uid: 461705e3-c247-41e2-8fa7-edd7b2eb14ae
  kind: Event
  lastTimestamp: '2026-12-31T03:29:16Z'
  message: Back-off restarting failed container server in pod serve-84449bc89d-mlxf2_killed-and-exits-with-0(461705e3-c247-41e2-8fa7-edd7b2eb14ae)
  metadata:
    creationTimestamp: '2026-12-31T03:28:25Z'
    name: serve-84449bc89d-mlxf2.18f638f03167f141
    namespace: killed-and-exits-with-0
    resourceVersion: '1512'
    uid: 129cb2d0-a46e-4d0e-b6ff-8b3cbd1efe72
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
  firstTimestamp: '2026-12-31T03:28:06Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: serve-84449bc89d
    namespace: killed-and-exits-with-0
    resourceVersion: '692'
    uid: e9dafc57-f6e9-4ab7-8797-91038ddc7b07
  kind: Event
  lastTimestamp: '2026-12-31T03:28:06Z'
  message: 'Created pod: serve-84449bc89d-mlxf2'
  metadata:
    creationTimestamp: '2026-12-31T03:28:06Z'
    name: serve-84449bc89d.18f638ebdfce1e80
    namespace: killed-and-exits-with-0
    resourceVersion: '706'
    uid: 467829bf-34be-49cf-a71b-c7f708baaa55
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ''
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: '2026-12-31T03:28:06Z'
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: serve
    namespace: killed-and-exits-with-0
    resourceVersion: '690'
    uid: a04b11d5-4753-4d6f-a23a-80c9928f7c5e
  kind: Event
  lastTimestamp: '2026-12-31T03:28:06Z'
  message: Scaled up replica set serve-84449bc89d from 0 to 1
  metadata:
    creationTimestamp: '2026-12-31T03:28:06Z'
    name: serve.18f638ebd3a395ca
    namespace: killed-and-exits-with-0
    resourceVersion: '697'
    uid: c36170f5-a372-41b6-93b1-b7a76f59e930
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ''
  source:
    component: deployment-controller
  type: Normal
