# What muster may list and watch. `make generate` writes this file.
sources:
  - {group: "", resources: [limitranges, namespaces, nodes, persistentvolumeclaims, persistentvolumes, resourcequotas, serviceaccounts]}
  - {group: "karpenter.sh", resources: [nodepools]}
  - {group: "kueue.x-k8s.io", resources: [admissionchecks, clusterqueues, cohorts, localqueues, resourceflavors, topologies, workloadpriorityclasses]}
  - {group: "node.k8s.io", resources: [runtimeclasses]}
  - {group: "resource.k8s.io", resources: [deviceclasses, resourceclaims, resourceclaimtemplates, resourceslices]}
  - {group: "resource.nvidia.com", resources: [computedomains]}
  - {group: "scheduling.k8s.io", resources: [podgroups, priorityclasses]}
  - {group: "scheduling.run.ai", resources: [queues]}
  - {group: "scheduling.volcano.sh", resources: [queues]}
  - {group: "serving.kserve.io", resources: [clusterservingruntimes, servingruntimes]}
  - {group: "storage.k8s.io", resources: [storageclasses]}
  - {group: "trainer.kubeflow.org", resources: [clustertrainingruntimes, trainingruntimes]}
