{{- $name := include "muster.name" . -}}
{{- $self := list . "webhook" -}}
{{- $tls := .Values.tls -}}
{{- $knowsThePath := "muster.dev/secret-path" -}}
{{- $olderPods := list (printf "!%s" $knowsThePath) -}}
{{- range $key, $value := include "muster.selector" $self | fromYaml -}}
{{- $olderPods = append $olderPods (printf "%s=%s" $key $value) -}}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
data:
  config.yaml: |
    {{- include "muster.settings" . | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "muster.metadata" $self | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate:
      {{- /* On the host's network a new pod may need the old one's port. */}}
      maxUnavailable: {{ ternary 1 0 .Values.hostNetwork }}
      maxSurge: 1
  selector:
    matchLabels:
      {{- include "muster.selector" $self | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "muster.labels" $self | fromYaml) (dict $knowsThePath "true") .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- merge (dict "checksum/config" (include "muster.settings" . | sha256sum)) .Values.podAnnotations | toYaml | nindent 8 }}
    spec:
      {{- include "muster.pod" . | nindent 6 }}
      serviceAccountName: {{ $name }}
      {{- /* The delay, then up to 12 s for requests that are still arriving. */}}
      terminationGracePeriodSeconds: {{ add .Values.shutdownDelaySeconds 15 }}
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
      {{- with .Values.affinity }}
      affinity: {{ toJson . }}
      {{- end }}
      topologySpreadConstraints:
        {{- with .Values.topologySpreadConstraints }}
        {{- toYaml . | nindent 8 }}
        {{- else }}
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "muster.selector" $self | nindent 14 }}
        {{- end }}
        {{- end }}
      containers:
        - name: muster
          {{- include "muster.container" . | nindent 10 }}
          args:
            - serve
            - {{ printf "--host=%s" .Values.listenAddress | quote }}
            - --port={{ .Values.port }}
            - --config=/etc/muster/config/config.yaml
            - --shutdown-delay={{ .Values.shutdownDelaySeconds }}
            - --failure-policy={{ .Values.webhook.failurePolicy }}
            - --namespace={{ .Release.Namespace }}
            - --secret-path={{ $name }}
            - --older-pods={{ join "," $olderPods }}
            {{- if include "muster.watches" . }}
            - --summary={{ .Release.Namespace }}/{{ $name }}-room
            {{- end }}
            {{- if eq $tls.mode "self" }}
            - --tls-secret={{ include "muster.tlsSecret" . }}
            - --service={{ $name }}
            - --ca-lifetime={{ $tls.caLifetime }}
            - --certificate-lifetime={{ $tls.certificateLifetime }}
            {{- else }}
            - --tls-dir=/etc/muster/tls
            {{- end }}
            {{- if ne $tls.mode "cert-manager" }}
            - --webhook-configuration={{ $name }}
            {{- end }}
            {{- if $tls.clientCA.configMapName }}
            - --client-ca=/etc/muster/client-ca/ca.crt
            {{- range $tls.clientCA.names }}
            - {{ printf "--client-name=%s" . | quote }}
            {{- end }}
            {{- end }}
          ports:
            - {name: https, containerPort: {{ .Values.port }}}
          startupProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: https, scheme: HTTPS}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
            periodSeconds: 15
            timeoutSeconds: 5
            failureThreshold: 4
          resources: {{ toJson .Values.resources }}
          volumeMounts:
            - {name: config, mountPath: /etc/muster/config, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            {{- if ne $tls.mode "self" }}
            - {name: tls, mountPath: /etc/muster/tls, readOnly: true}
            {{- end }}
            {{- if $tls.clientCA.configMapName }}
            - {name: client-ca, mountPath: /etc/muster/client-ca, readOnly: true}
            {{- end }}
      volumes:
        - name: config
          configMap: {name: {{ $name }}}
        {{- /* In memory, because it holds the keys. */}}
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 64Mi}
        {{- if ne $tls.mode "self" }}
        - name: tls
          secret: {secretName: {{ include "muster.tlsSecret" . | quote }}}
        {{- end }}
        {{- with $tls.clientCA.configMapName }}
        - name: client-ca
          configMap: {name: {{ quote . }}}
        {{- end }}
