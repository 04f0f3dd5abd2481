{{- $name := include "muster.name" . -}}
{{- $kinds := (.Files.Get "kinds.yaml" | fromYaml).kinds -}}
{{- range .Values.config.kinds -}}
{{- $kinds = append $kinds (dict "group" .group "versions" (list .version) "resource" .resource) -}}
{{- end -}}
{{- $handled := dict "pods" (list (dict "group" "" "versions" (list "v1") "resource" "pods")) "workloads" $kinds -}}

{{- $selector := include "muster.covered" . | fromJson -}}

{{- /* webhook/server/registration.py explains these. A test keeps the two the same. */ -}}
{{- $owned := "has(object.metadata.ownerReferences) && object.metadata.ownerReferences.exists(o, has(o.controller) && o.controller)" -}}
{{- $mirror := "has(object.metadata.annotations) && 'kubernetes.io/config.mirror' in object.metadata.annotations" -}}
{{- $newWithBlock := "request.operation == 'CREATE' && has(object.spec.resources)" -}}
{{- $newFromPerson := "(request.operation == 'CREATE' && !request.userInfo.username.startsWith('system:'))" -}}
{{- $podConditions := dict
  "mutate" (printf "%s || ((!(%s) || (%s)) && !(%s))" $newFromPerson $owned $newWithBlock $mirror)
  "validate" (printf "%s || (!(%s) && !(%s))" $newFromPerson $owned $mirror) -}}
{{- if .Values.config.houseRules -}}
{{- $newFromAnAccount := "(request.operation == 'CREATE' && !request.userInfo.username.matches('^system:(kube-controller-manager|node:|serviceaccount:kube-system:)'))" -}}
{{- $_ := set $podConditions "validate" (printf "%s || %s" $newFromAnAccount $podConditions.validate) -}}
{{- end -}}
{{- $workloadCondition := "request.resource.resource != 'workflows' || request.operation != 'UPDATE' || !has(object.spec) || !has(oldObject.spec) || object.spec != oldObject.spec" -}}
{{- $worthALook := regexReplaceAll "\\s+" (.Files.Get "worth-a-look.cel" | trim) " " -}}

{{- range $verb, $kind := dict "mutate" "Mutating" "validate" "Validating" }}
{{- $mutating := eq $verb "mutate" }}
{{- $annotations := deepCopy ($.Values.webhook.annotations | default dict) }}
{{- /* Without this AKS edits namespaceSelector, and Helm 4's next upgrade meets a conflict. */}}
{{- $annotations = merge $annotations (dict "admissions.enforcer/disabled" "true") }}
{{- if eq $.Values.tls.mode "cert-manager" }}
{{- $_ := set $annotations "cert-manager.io/inject-ca-from" (printf "%s/%s" $.Release.Namespace $name) }}
{{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $kind }}WebhookConfiguration
metadata:
  name: {{ ternary (include "muster.mutatingName" $) $name $mutating }}
  labels:
    {{- include "muster.labels" (list $ "webhook") | nindent 4 }}
  annotations:
    {{- toYaml $annotations | nindent 4 }}
webhooks:
  {{- /*
  The pods give each twin its rules and a secret path, and switch the plain webhook off with a condition named
  needs-a-look or not-only-a-workflows-progress. None of those may be rendered here: see webhook/server/twins.py.
  */}}
  {{- range $twin := list "" "secret-path." }}
  {{- range $prefix, $rules := $handled }}
  - name: {{ $twin }}{{ $prefix }}.{{ $verb }}.muster.dev
    admissionReviewVersions: [v1]
    {{- /* The trust bundle is filled in at run time. Even an empty one here would show as drift. */}}
    clientConfig:
      service:
        name: {{ $name }}
        namespace: {{ $.Release.Namespace | quote }}
        port: {{ $.Values.service.port }}
        {{- if not $twin }}
        path: /{{ $verb }}
        {{- end }}
    failurePolicy: {{ $.Values.webhook.failurePolicy }}
    matchPolicy: Equivalent
    sideEffects: None
    timeoutSeconds: {{ $.Values.webhook.timeoutSeconds }}
    {{- if $mutating }}
    reinvocationPolicy: IfNeeded
    {{- end }}
    namespaceSelector:
      {{- toYaml $selector | nindent 6 }}
    matchConditions:
      - name: worth-a-look
        expression: {{ printf "(%s) && (%s)" (ternary (get $podConditions $verb) $workloadCondition (eq $prefix "pods")) $worthALook | quote }}
    {{- if not $twin }}
    rules:
      {{- range $rules }}
      - apiGroups: [{{ quote .group }}]
        apiVersions: {{ toJson .versions }}
        resources: [{{ quote .resource }}{{ if and (eq $prefix "pods") (not $mutating) }}, pods/resize{{ end }}]
        operations: [CREATE, UPDATE]
        scope: {{ .scope | default "Namespaced" }}
      {{- end }}
    {{- end }}
  {{- end }}
  {{- end }}
{{- end }}
{{- if .Values.settingsReaders }}
---
# It is never called. It tells the command line what muster covers, without showing the secret path.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  {{- include "muster.metadata" (list . "settings-readers") | nindent 2 }}
  annotations:
    admissions.enforcer/disabled: "true"
webhooks:
  - name: workloads.validate.muster.dev
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
    failurePolicy: Ignore
    sideEffects: None
    namespaceSelector:
      {{- toYaml $selector | nindent 6 }}
{{- end }}
