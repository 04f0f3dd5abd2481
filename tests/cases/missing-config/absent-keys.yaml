# The objects are there, and lack keys that the first two pods need.
apiVersion: v1
kind: Secret
metadata: {name: hub}
stringData: {hf_token: example}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: scripts}
data: {train.py: "", blank: null}
binaryData: {words.bin: AA==}
---
apiVersion: v1
kind: Pod
metadata: {name: variable}
spec:
  containers: [{name: main, env: [{name: TOKEN, valueFrom: {secretKeyRef: {name: hub, key: hf-token}}}]}]
expect: {wholeCluster: true, findings: [warn missing-config], says: ['did you mean "hf_token"']}
---
apiVersion: v1
kind: Pod
metadata: {name: file}
spec:
  containers: [{name: main, volumeMounts: [{name: code, mountPath: /code}]}]
  volumes: [{name: code, configMap: {name: scripts, items: [{key: serve.py, path: a}]}}]
expect: {wholeCluster: true, findings: [warn missing-config], at: ["spec.volumes[0].configMap.items[0].key"]}
---
apiVersion: v1
kind: Pod
metadata: {name: present-or-optional}
spec:
  containers:
    - name: main
      env: [{name: USER, valueFrom: {secretKeyRef: {name: hub, key: user, optional: true}}}]
      volumeMounts: [{name: code, mountPath: /code}]
  volumes: [{name: code, configMap: {name: scripts, items: [{key: words.bin, path: a}, {key: blank, path: b}]}}]
expect: {wholeCluster: true}
