{{- /* The command line finds the settings by way of a validating configuration that holds no secret path. */ -}}
{{- if .Values.settingsReaders }}
{{- $name := include "muster.name" . }}
{{- $self := list . "settings-readers" }}
{{- range $kind, $rule := dict
  "Role" (dict "apiGroups" (list "") "resources" (list "configmaps") "resourceNames" (list $name))
  "ClusterRole" (dict "apiGroups" (list "admissionregistration.k8s.io") "resources" (list "validatingwebhookconfigurations") "resourceNames" (list (printf "%s-settings-readers" $name))) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  {{- if eq $kind "Role" }}
  namespace: {{ $.Release.Namespace | quote }}
  {{- end }}
rules:
  - {{ merge $rule (dict "verbs" (list "get")) | toJson }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  {{- if eq $kind "Role" }}
  namespace: {{ $.Release.Namespace | quote }}
  {{- end }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name }}-settings-readers}
subjects:
  {{- range $.Values.settingsReaders }}
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: {{ quote . }}}
  {{- end }}
{{- end }}
{{- end }}
