{{- if .Values.podGroups.enabled }}
{{- $name := printf "%s-podgroups" (include "muster.name" .) }}
{{- $self := list . "podgroups" }}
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
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list, watch]
  - apiGroups: [jobset.x-k8s.io]
    resources: [jobsets]
    verbs: [list, watch]
  # No delete: a group goes with the workload that owns it.
  - apiGroups: [scheduling.volcano.sh, scheduling.x-k8s.io]
    resources: [podgroups]
    verbs: [get, list, watch, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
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
      {{- with .Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      {{- include "muster.pod" . | nindent 6 }}
      serviceAccountName: {{ $name }}
      containers:
        - name: podgroups
          {{- include "muster.container" . | nindent 10 }}
          args: [podgroups]
          resources: {{ toJson .Values.podGroups.resources }}
{{- end }}
