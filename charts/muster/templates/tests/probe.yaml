{{- $name := printf "%s-test" (include "muster.name" .) -}}
{{- $target := .Values.test.namespace | default "default" -}}
{{- define "muster.testMetadata" -}}
{{ include "muster.metadata" (list (first .) "test") }}
annotations:
  helm.sh/hook: test
  helm.sh/hook-weight: {{ last . | quote }}
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "muster.testMetadata" (list . -1) | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
---
# A dry run needs the right to create. Helm removes it once the test has passed.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "muster.testMetadata" (list . -1) | nindent 2 }}
  namespace: {{ $target | quote }}
rules:
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "muster.testMetadata" (list . -1) | nindent 2 }}
  namespace: {{ $target | quote }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: v1
kind: Pod
metadata:
  {{- include "muster.testMetadata" (list . 0) | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  {{- include "muster.pod" . | nindent 2 }}
  serviceAccountName: {{ $name }}
  restartPolicy: Never
  containers:
    - name: probe
      {{- include "muster.container" . | nindent 6 }}
      args: [probe, --namespace={{ $target }}]
      resources:
        requests: {cpu: 20m, memory: 64Mi}
        limits: {memory: 192Mi}
