{{- $name := include "muster.name" . -}}
{{- $kinds := (.Files.Get "kinds.yaml" | fromYaml).kinds -}}
{{- range .Values.config.kinds -}}
{{- $kinds = append $kinds (dict "group" .group "versions" (list .version) "resource" .resource) -}}
{{- end -}}
{{- $handled := dict "pods" (list (dict "group" "" "versions" (list "v1") "resource" "pods")) "workloads" $kinds -}}

{{- $excluded := concat (list "kube-system" .Release.Namespace) .Values.webhook.excludeNamespaces | uniq -}}
{{- $selector := deepCopy .Values.webhook.namespaceSelector -}}
{{- $exclusion := dict "key" "kubernetes.io/metadata.name" "operator" "NotIn" "values" $excluded -}}
{{- $_ := set $selector "matchExpressions" (prepend ($selector.matchExpressions | default list) $exclusion) -}}

{{- $owned := "has(object.metadata.ownerReferences) && object.metadata.ownerReferences.exists(o, has(o.controller) && o.controller)" -}}
{{- $mirror := "has(object.metadata.annotations) && 'kubernetes.io/config.mirror' in object.metadata.annotations" -}}
{{- $newWithBlock := "request.operation == 'CREATE' && has(object.spec.resources)" -}}
{{- $conditions := dict
  "mutate" (printf "(!(%s) || (%s)) && !(%s)" $owned $newWithBlock $mirror)
  "validate" (printf "!(%s) && !(%s)" $owned $mirror) -}}

{{- range $verb, $kind := dict "mutate" "Mutating" "validate" "Validating" }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $kind }}WebhookConfiguration
metadata:
  {{- include "muster.metadata" (list $ "webhook") | nindent 2 }}
  {{- if eq $.Values.tls.mode "cert-manager" }}
  annotations:
    cert-manager.io/inject-ca-from: {{ $.Release.Namespace }}/{{ $name }}
  {{- end }}
webhooks:
  {{- range $prefix, $rules := $handled }}
  - name: {{ $prefix }}.{{ $verb }}.muster.dev
    admissionReviewVersions: [v1]
    {{- /* The trust bundle is filled in at run time. Even an empty one here would show as drift. */}}
    clientConfig:
      service:
        name: {{ $name }}
        namespace: {{ $.Release.Namespace | quote }}
        port: {{ $.Values.service.port }}
        path: /{{ $verb }}
    failurePolicy: {{ $.Values.webhook.failurePolicy }}
    matchPolicy: Equivalent
    sideEffects: None
    timeoutSeconds: {{ $.Values.webhook.timeoutSeconds }}
    {{- if eq $verb "mutate" }}
    reinvocationPolicy: IfNeeded
    {{- end }}
    namespaceSelector:
      {{- toYaml $selector | nindent 6 }}
    {{- if eq $prefix "pods" }}
    matchConditions:
      - name: needs-a-look
        expression: {{ get $conditions $verb | quote }}
    {{- end }}
    rules:
      {{- range $rules }}
      - apiGroups: [{{ quote .group }}]
        apiVersions: {{ toJson .versions }}
        resources: [{{ quote .resource }}]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      {{- end }}
  {{- end }}
{{- end }}
