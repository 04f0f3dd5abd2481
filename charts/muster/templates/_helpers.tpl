{{- define "muster.name" -}}
{{- $name := ternary .Release.Name (printf "%s-muster" .Release.Name) (contains "muster" .Release.Name) -}}
{{- $name | trunc 50 | trimSuffix "-" -}}
{{- end -}}

{{/* Mutating webhooks run in the order of these names, and Kueue must count what has been repaired. */}}
{{- define "muster.mutatingName" -}}
0-{{ include "muster.name" . }}
{{- end -}}

{{- define "muster.tlsSecret" -}}
{{- if eq .Values.tls.mode "secret" -}}
{{- required "tls.secretName is required when tls.mode is secret" .Values.tls.secretName -}}
{{- else -}}
{{- include "muster.name" . }}-{{ ternary "tls" "issued-tls" (eq .Values.tls.mode "self") -}}
{{- end -}}
{{- end -}}

{{/* Empty if the watcher is off. An upgrade with --reuse-values may have no such value. */}}
{{- define "muster.watches" -}}
{{- if dig "enabled" true (.Values.watch | default dict) }}true{{ end -}}
{{- end -}}

{{/* These three take a list: the root context and a component. */}}
{{- define "muster.selector" -}}
app.kubernetes.io/name: muster
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "muster.labels" -}}
{{ include "muster.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end -}}

{{- define "muster.metadata" -}}
name: {{ include "muster.name" (first .) }}{{ if ne (last .) "webhook" }}-{{ last . }}{{ end }}
labels:
  {{- include "muster.labels" . | nindent 2 }}
{{- end -}}

{{/* The selector of the namespaces that muster covers, as JSON. */}}
{{- define "muster.covered" -}}
{{- $excluded := concat (list "kube-system" .Release.Namespace) .Values.webhook.excludeNamespaces | uniq -}}
{{- $selector := deepCopy .Values.webhook.namespaceSelector -}}
{{- $exclusion := dict "key" "kubernetes.io/metadata.name" "operator" "NotIn" "values" $excluded -}}
{{- toJson (set $selector "matchExpressions" (prepend ($selector.matchExpressions | default list) $exclusion)) -}}
{{- end -}}

{{- define "muster.settings" -}}
{{- toYaml (merge (deepCopy .Values.config) (dict "podGroups" .Values.podGroups.enabled)) -}}
{{- end -}}

{{/* What every pod shares, which meets the restricted Pod Security profile. */}}
{{- define "muster.pod" -}}
enableServiceLinks: false
{{- /* No user is named, since OpenShift picks its own. The image's is not root. */}}
{{- $context := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") }}
securityContext: {{ mergeOverwrite $context (.Values.podSecurityContext | default dict) | toJson }}
{{- range $key := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" }}
{{- with get $.Values $key }}
{{ $key }}: {{ toJson . }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "muster.container" -}}
{{- $image := .Values.image -}}
{{- $version := ternary (printf "@%s" $image.digest) (printf ":%s" (toString ($image.tag | default .Chart.AppVersion))) (ne $image.digest "") -}}
image: {{ printf "%s%s" $image.repository $version | quote }}
imagePullPolicy: {{ $image.pullPolicy }}
command: [muster]
{{- $context := dict "allowPrivilegeEscalation" false "readOnlyRootFilesystem" true "capabilities" (dict "drop" (list "ALL")) }}
securityContext: {{ mergeOverwrite $context (.Values.securityContext | default dict) | toJson }}
{{- end -}}
