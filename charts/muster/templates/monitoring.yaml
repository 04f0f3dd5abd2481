{{- $name := include "muster.name" . -}}
{{- $self := list . "webhook" -}}
{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "muster.labels" $self | fromYaml) .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "muster.selector" $self | nindent 6 }}
  endpoints:
    - port: https
      scheme: https
      interval: {{ .Values.serviceMonitor.interval }}
      tlsConfig:
        serverName: {{ $name }}.{{ .Release.Namespace }}.svc
        ca:
          secret: {name: {{ include "muster.tlsSecret" . | quote }}, key: ca.crt}
{{- if include "muster.watches" . }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}-watch
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "muster.labels" (list . "watch") | fromYaml) .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "muster.selector" (list . "watch") | nindent 6 }}
  endpoints:
    - port: http
      interval: {{ .Values.serviceMonitor.interval }}
{{- end }}
{{- end }}
{{- if .Values.prometheusRule.enabled }}
{{- $ours := printf "namespace=%q,service=%q" .Release.Namespace $name }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "muster.labels" $self | fromYaml) .Values.prometheusRule.labels | toYaml | nindent 4 }}
spec:
  groups:
    - name: muster
      rules:
        - alert: MusterDown
          expr: absent(up{ {{- $ours -}} } == 1)
          for: 5m
          labels: {severity: critical}
          annotations: {summary: No muster replica is answering.}
        - alert: MusterFailingOpen
          expr: sum(increase(apiserver_admission_webhook_fail_open_count{name=~".+[.]muster[.]dev"}[10m])) > 0
          labels: {severity: warning}
          annotations: {summary: The API server admitted workloads without an answer from muster.}
        - alert: MusterOverloaded
          expr: sum by (shortage) (increase(muster_unfinished_reviews_total{ {{- $ours -}} }[10m])) > 0
          labels: {severity: warning}
          annotations: {summary: muster ran out of time or room for a review. Give it more CPU or replicas.}
        - alert: MusterInternalErrors
          expr: sum(muster_reviews_total{ {{- $ours }},outcome="error"}) > (sum(muster_reviews_total{ {{- $ours }},outcome="error"} offset 15m) or vector(0))
          labels: {severity: warning}
          annotations: {summary: muster failed on a workload and admitted it unchecked.}
        - alert: MusterRuleErrors
          expr: sum by (rule) (muster_rule_errors_total{ {{- $ours -}} }) > (sum by (rule) (muster_rule_errors_total{ {{- $ours -}} } offset 15m) or 0 * sum by (rule) (muster_rule_errors_total{ {{- $ours -}} }))
          labels: {severity: warning}
          annotations: {summary: A rule of muster's or a house rule failed on a workload and was skipped.}
        - alert: MusterSlow
          expr: histogram_quantile(0.99, sum by (le) (rate(muster_review_duration_seconds_bucket{ {{- $ours -}} }[10m]))) > 0.25
          for: 15m
          labels: {severity: warning}
          annotations: {summary: One review in a hundred takes over 250 ms.}
        - alert: MusterCertificateExpiring
          expr: min(muster_certificate_expiry_timestamp_seconds{ {{- $ours -}} }) - time() < 7 * 86400
          for: 15m
          labels: {severity: warning}
          annotations: {summary: The serving certificate expires within a week.}
        - alert: MusterViewStale
          expr: max by (source) (muster_view_age_seconds{ {{- $ours -}} }) > 600
          for: 5m
          labels: {severity: warning}
          annotations: {summary: muster cannot read part of the cluster.}
    {{- if include "muster.watches" . }}
    {{- /* Each replica has the same gauges, so these never add them up. */}}
    {{- $watcher := printf "namespace=%q,service=\"%s-watch\"" .Release.Namespace $name }}
    - name: muster-watch
      rules:
        {{- /* The five minutes bridge a restart of the watcher, and the moments when a crashing pod is up. */}}
        - alert: MusterWorkBlocked
          expr: max by (workload_namespace, cause) (max_over_time(muster_unstarted_workloads{ {{- $watcher }},verdict="blocked"}[5m])) > 0
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: {{ "Work in {{ $labels.workload_namespace }} is blocked by {{ $labels.cause }}, and waiting will not help." | quote }}
            description: {{ "Run `muster why -n {{ $labels.workload_namespace }}`." | quote }}
        - alert: MusterDevicesIdle
          expr: max by (workload_namespace, resource) (muster_idle_devices{ {{- $watcher -}} }) > 0
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: {{ "Work in {{ $labels.workload_namespace }} holds {{ $value }} {{ $labels.resource }}, and is not running." | quote }}
            description: {{ "Run `muster why -n {{ $labels.workload_namespace }}`." | quote }}
        - alert: MusterWatchDown
          expr: absent(up{ {{- $watcher -}} } == 1)
          for: 10m
          labels: {severity: warning}
          annotations: {summary: "muster's watcher is down, or watch.metricsFrom keeps Prometheus from it. Admission is not affected."}
        - alert: MusterWatchStale
          expr: min(muster_watch_stale{ {{- $watcher -}} }) == 1
          for: 10m
          labels: {severity: warning}
          annotations: {summary: "muster's watcher is behind the cluster, so its Events and metrics are out of date."}
    {{- end }}
{{- end }}
{{- /* An upgrade with --reuse-values has no value that is new. */}}
{{- if (.Values.dashboard).enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "muster.labels" $self | fromYaml) (.Values.dashboard.labels | default dict) | toYaml | nindent 4 }}
data:
  muster.json: {{ .Files.Get "dashboard.json" | quote }}
{{- end }}
