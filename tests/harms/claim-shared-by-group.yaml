# No denial. The pods' claim matches the group's, so one is made for all four (with the gate DRAWorkloadResourceClaims)
apiVersion: v1
kind: ResourceQuota
metadata: {name: devices}
spec:
  hard: {link.example.com.deviceclass.resource.k8s.io/devices: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: link}
spec:
  spec:
    devices:
      requests: [{name: link, exactly: {deviceClassName: link.example.com}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  parallelism: 4
  completions: 4
  scheduling:
    schedulingPolicy: {gang: {minCount: 4}}
    resourceClaims: [{name: link, resourceClaimTemplateName: link}]
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: link, resourceClaimTemplateName: link}]
      containers: [{name: main, image: example.com/app:1, resources: {claims: [{name: link}]}}]
