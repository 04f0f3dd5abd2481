{{- if include "muster.watches" . }}
{{- $self := list . "watch" }}
{{- $name := printf "%s-watch" (include "muster.name" .) }}
{{- $summary := printf "%s-room" (include "muster.name" .) }}
{{- $account := dict "kind" "ServiceAccount" "name" $name "namespace" .Release.Namespace }}
{{- /* An upgrade with --reuse-values has no value that is new. A test keeps these the same as values.yaml. */}}
{{- $watch := .Values.watch | default dict }}
{{- $resources := dig "resources" (fromYaml "{requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 768Mi}}") $watch }}
{{- $scrapers := dig "metricsFrom" (list (fromYaml "namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}")) $watch }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
rules:
  {{- range (.Files.Get "watched.yaml" | fromYaml).watched }}
  - apiGroups: [{{ quote .group }}]
    resources: {{ toJson .resources }}
    verbs: [list, watch]
  {{- end }}
  {{- range .Values.config.kinds }}
  - apiGroups: [{{ quote .group }}]
    resources: [{{ quote .resource }}]
    verbs: [list, watch]
  {{- end }}
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects: [{{ toJson $account }}]
{{- range list
  (dict "role" "watch" "namespace" .Release.Namespace "verb" "patch" "configMap" $summary)
  (dict "role" "watch-autoscaler" "namespace" "kube-system" "verb" "get" "configMap" "cluster-autoscaler-status") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "muster.metadata" (list $ .role) | nindent 2 }}
  namespace: {{ quote .namespace }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [{{ .configMap }}]
    verbs: [{{ .verb }}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "muster.metadata" (list $ .role) | nindent 2 }}
  namespace: {{ quote .namespace }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ include "muster.name" $ }}-{{ .role }}}
subjects: [{{ toJson $account }}]
{{- end }}
---
{{- /* The watcher owns the data. Even an empty map here would have an upgrade contend for it. */}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "muster.metadata" (list . "room") | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  replicas: 1
  selector:
    matchLabels:
      {{- include "muster.selector" $self | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "muster.labels" $self | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- merge (dict "checksum/config" (include "muster.settings" . | sha256sum)) .Values.podAnnotations | toYaml | nindent 8 }}
    spec:
      {{- include "muster.pod" . | nindent 6 }}
      serviceAccountName: {{ $name }}
      containers:
        - name: watch
          {{- include "muster.container" . | nindent 10 }}
          args:
            - watch
            - {{ printf "--host=%s" .Values.listenAddress | quote }}
            - --port=8080
            - --config=/etc/muster/config/config.yaml
            - --summary={{ .Release.Namespace }}/{{ $summary }}
            {{- if .Values.config.houseRules }}
            - {{ printf "--covered=%s" (include "muster.covered" .) | quote }}
            {{- end }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          {{- /* Patient, since a restart lists every pod again. */}}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 30
            timeoutSeconds: 10
            failureThreshold: 4
          resources: {{ toJson $resources }}
          volumeMounts:
            - {name: config, mountPath: /etc/muster/config, readOnly: true}
      volumes:
        - name: config
          configMap: {name: {{ include "muster.name" . }}}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  selector:
    {{- include "muster.selector" $self | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  podSelector:
    matchLabels:
      {{- include "muster.selector" $self | nindent 6 }}
  policyTypes: [Ingress]
  {{- /* A rule with no peers would let everyone in. No rule lets nobody. */}}
  {{- with $scrapers }}
  ingress:
    - ports:
        - {port: 8080, protocol: TCP}
      from: {{ toJson . }}
  {{- end }}
{{- end }}
