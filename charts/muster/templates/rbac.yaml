{{- $name := include "muster.name" . -}}
{{- $self := list . "webhook" -}}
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
  {{- range (.Files.Get "sources.yaml" | fromYaml).sources }}
  - apiGroups: [{{ quote .group }}]
    resources: {{ toJson .resources }}
    verbs: [list, watch]
  {{- end }}
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    resourceNames: [{{ $name }}, {{ include "muster.mutatingName" . }}]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
rules:
  # To see whether a pod is left that does not know the secret path.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  {{- if include "muster.watches" . }}
  # The watcher's summary of free room.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [{{ $name }}-room]
    verbs: [get, list, watch]
  {{- end }}
  {{- if eq .Values.tls.mode "self" }}
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [{{ include "muster.tlsSecret" . }}]
    verbs: [get, update]
  # RBAC cannot limit create to a name.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
