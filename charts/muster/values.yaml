# No image is published. Build and push one as the README says, and name it here.
image:
  repository: muster
  # The chart's appVersion if empty.
  tag: ""
  # sha256:..., which outranks the tag.
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The settings file; see docs/settings.md. A change restarts the pods.
config: {}

replicas: 2
# A private GKE control plane reaches nodes only on 443 and 10250.
port: 8443
# "::" on an IPv6 cluster.
listenAddress: 0.0.0.0
# For a control plane that cannot reach pod addresses. The restricted Pod Security profile forbids it.
hostNetwork: false
service:
  port: 443
# How long a pod keeps serving after SIGTERM, while its endpoint is withdrawn.
shutdownDelaySeconds: 10

resources:
  # With 5,000 nodes and 50,000 volumes a replica takes up to 230Mi.
  requests: {cpu: 100m, memory: 160Mi}
  # No CPU limit: throttling would add its pauses to every submission in the cluster.
  limits: {memory: 512Mi}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
# If empty, replicas are spread over nodes and zones where they can be.
topologySpreadConstraints: []
podAnnotations: {}
podLabels: {}
# Laid over the defaults, which meet the restricted Pod Security profile and name no user.
podSecurityContext: {}
securityContext: {}
podDisruptionBudget:
  enabled: true
  maxUnavailable: 1

webhook:
  # Ignore admits workloads unchecked while muster is down. Fail refuses them.
  failurePolicy: Ignore
  timeoutSeconds: 5
  # kube-system and the release's own namespace are always left out.
  excludeNamespaces: []
  namespaceSelector: {}
  # For both webhook configurations.
  annotations: {}

tls:
  # self: the pods make and renew the certificates. cert-manager: it does. secret: you do.
  mode: self
  # For self.
  caLifetime: 1825d
  certificateLifetime: 90d
  # For cert-manager. If empty, the chart makes a CA and an issuer of its own.
  issuerRef: {}
  # For secret: it holds tls.crt, tls.key and ca.crt.
  secretName: ""
  # To answer reviews only for the API server's client certificate. Without it, a secret path tells it from others.
  clientCA:
    # It holds ca.crt.
    configMapName: ""
    names: [kube-apiserver]

# `muster watch`, which says in Events and metrics why work has not started; see docs/watch.md.
watch:
  enabled: true
  resources:
    # With 20,000 pods in the cluster it takes up to 400 MB.
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 768Mi}
  # Who may reach its metrics, which cover every namespace, as NetworkPolicy peers. Nobody, if empty.
  metricsFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}

# The reconciler that keeps PodGroups for Jobs and JobSets; see docs/schedulers.md.
podGroups:
  enabled: false
  resources:
    requests: {cpu: 20m, memory: 96Mi}
    limits: {memory: 256Mi}

# These two need the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

# A ConfigMap with a Grafana dashboard, labelled for Grafana's sidecar.
dashboard:
  enabled: false
  labels: {grafana_dashboard: "1"}

# Groups that may read the settings, so that their `muster why`, `audit` and `--cluster` agree with the webhook.
settingsReaders: []

# For the webhook's pods. The watcher always has one.
networkPolicy:
  enabled: false
  # Who may connect, as NetworkPolicy peers: the control plane and Prometheus. Anyone, if empty.
  from: []

test:
  # Where `helm test` makes its dry run. muster must cover it. If empty, "default".
  namespace: ""
