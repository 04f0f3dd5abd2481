# after: a public fix in decisionbox-io/decisionbox-platform
# fault: none. The fix: add the securityContext that the level asks for.
# right: no finding.
apiVersion: v1
kind: Namespace
metadata:
  name: team
  labels: {pod-security.kubernetes.io/enforce: restricted}
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-a
  labels: {kubernetes.io/hostname: cpu-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  capacity: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110'}
  allocatable: {cpu: '64', memory: 512Gi, ephemeral-storage: 900Gi, pods: '110'}
  conditions:
    - {type: Ready, status: 'True'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: fit-model, namespace: team}
spec:
  template:
    spec:
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        runAsUser: 2000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: main
          image: registry.example/app:1
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          resources:
            requests: {cpu: '4', memory: 16Gi}
            limits: {cpu: '4', memory: 16Gi}
