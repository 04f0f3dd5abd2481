# Settings that declare kinds for model serving. Give the file to --config, or put it under the chart's `config`.
kinds:
  # A role that has only a templateRef is reported, since its pods cannot be read.
  - group: workloads.x-k8s.io
    version: v1alpha2
    kind: RoleBasedGroup
    resource: rolebasedgroups
    podSets:
      - template: spec.roles[*].standalonePattern.template
        replicas: spec.roles[*].replicas
      - template: spec.roles[*].leaderWorkerPattern.template
        replicas: spec.roles[*].replicas
        size: spec.roles[*].leaderWorkerPattern.size
      # v1alpha1
      - template: spec.roles[*].template
        replicas: spec.roles[*].replicas
        size: spec.roles[*].leaderWorkerSet.size
  # One of its `replicas`, which are independent.
  - group: orchestration.aibrix.ai
    version: v1alpha1
    kind: StormService
    resource: stormservices
    podSets:
      - template: spec.template.spec.roles[*].template
        replicas: spec.template.spec.roles[*].replicas
        size: spec.template.spec.roles[*].podGroupSize
  # v1alpha1 has its GPUs in fields of its own, and is not covered.
  - group: nvidia.com
    version: v1beta1
    kind: DynamoGraphDeployment
    resource: dynamographdeployments
    podSets:
      - template: spec.components[*].podTemplate
        replicas: spec.components[*].replicas
        size: spec.components[*].multinode.nodeCount
        mainContainer: main
  # OME. Only what a `runner` states is counted. The serving runtime gives the rest, and is not read.
  - group: ome.io
    version: v1beta1
    kind: InferenceService
    resource: inferenceservices
    podSets:
      - {template: spec.engine.runner, replicas: spec.engine.minReplicas, optional: true}
      - {template: spec.engine.leader.runner, replicas: spec.engine.minReplicas, optional: true}
      - {template: spec.engine.worker.runner, replicas: spec.engine.minReplicas, size: spec.engine.worker.size, optional: true}
      - {template: spec.decoder.runner, replicas: spec.decoder.minReplicas, optional: true}
      - {template: spec.decoder.leader.runner, replicas: spec.decoder.minReplicas, optional: true}
      - {template: spec.decoder.worker.runner, replicas: spec.decoder.minReplicas, size: spec.decoder.worker.size, optional: true}
      - {template: spec.router.runner, replicas: spec.router.minReplicas, optional: true}
  # KAITO. A workspace with a `preset` has no template, and is passed over.
  - group: kaito.sh
    version: v1beta1
    kind: Workspace
    resource: workspaces
    podSets:
      - {template: inference.template, replicas: resource.count, optional: true}
  # The NIM Operator. GPUs that it adds where `resources` names none are not counted.
  - group: apps.nvidia.com
    version: v1alpha1
    kind: NIMService
    resource: nimservices
    podSets:
      - {template: spec, replicas: spec.replicas, size: spec.multiNode.parallelism.pipeline, optional: true}
  # KubeAI's Model cannot be declared: its `resourceProfile` only names a size in KubeAI's own settings.
