# Each case is the pod template of a Job, or of the kind that it names. With no `after`, nothing may change.
a device takes the whole block with it:
  before: {spec: {resources: {limits: {nvidia.com/gpu: 1, cpu: 2}}, containers: [{name: main}, {name: b}]}}
  after: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, cpu: 2}}}, {name: b}]}}
  findings: [repair pod-level-resources]
cpu moves to a lone container with no resources:
  before: {spec: {resources: {requests: {cpu: 1}}, containers: [{name: a}]}}
  after: {spec: {containers: [{name: a, resources: {requests: {cpu: 1}}}]}}
  findings: [repair pod-level-resources]
a budget for several containers stays:
  before: {spec: {resources: {limits: {cpu: 2, hugepages-2Mi: 4Mi}}, containers: [{name: a}, {name: b}]}}
an init container counts as a second container:
  before: {spec: {resources: {limits: {cpu: 2}}, containers: [{name: a}], initContainers: [{name: i}]}}
a budget above a container's own resources stays:
  before: {spec: {resources: {limits: {cpu: 2}}, containers: [{name: a, resources: {requests: {cpu: 1}}}]}}
a budget moves where the cluster would drop it:
  version: [1, 33]
  before: {spec: {resources: {limits: {cpu: 2}}, containers: [{name: a}, {name: b}]}}
  after: {spec: {containers: [{name: a, resources: {limits: {cpu: 2}}}, {name: b}]}}
  findings: [repair pod-level-resources]
a budget stays where the gate was turned on:
  version: [1, 33]
  config: {podLevelResources: true}
  before: {spec: {resources: {limits: {cpu: 2}}, containers: [{name: a}, {name: b}]}}
a budget moves where the CRD would prune it, to the kind's own container:
  kind: TFJob
  before: {spec: {resources: {limits: {cpu: 2}}, containers: [{name: a}, {name: tensorflow}]}}
  after: {spec: {containers: [{name: a}, {name: tensorflow, resources: {limits: {cpu: 2}}}]}}
  findings: [repair pod-level-resources]
the annotation outranks the default container:
  before:
    metadata: &named {annotations: {muster.dev/main-container: c, kubectl.kubernetes.io/default-container: b}}
    spec: {resources: {limits: {x.io/y: 1}}, containers: [{name: a}, {name: b}, {name: c}]}
  after:
    metadata: *named
    spec: {containers: [{name: a}, {name: b}, {name: c, resources: {limits: {x.io/y: 1}}}]}
  findings: [repair pod-level-resources]
the default container outranks the first:
  before:
    metadata: &default {annotations: {kubectl.kubernetes.io/default-container: b}}
    spec: {resources: {limits: {x.io/y: 1}}, containers: [{name: a}, {name: b}]}
  after:
    metadata: *default
    spec: {containers: [{name: a}, {name: b, resources: {limits: {x.io/y: 1}}}]}
  findings: [repair pod-level-resources]
an annotation that names no container is not guessed at:
  before:
    metadata: {annotations: {muster.dev/main-container: typo}}
    spec: {resources: {limits: {x.io/y: 1}}, containers: [{name: a}]}
  findings: [deny invalid-annotation]
the container's own value wins, with a warning:
  before: {spec: {resources: {limits: {x.io/y: 2}}, containers: [{name: a, resources: {limits: {x.io/y: 1}}}]}}
  after: {spec: {containers: [{name: a, resources: {limits: {x.io/y: 1}}}]}}
  findings: [warn pod-level-resources, repair pod-level-resources]
an equal value in another spelling is no conflict:
  before: {spec: {resources: {limits: {x.io/y: 1, memory: 1024Mi}}, containers: [{name: a, resources: {limits: {memory: 1Gi}}}]}}
  after: {spec: {containers: [{name: a, resources: {limits: {memory: 1Gi, x.io/y: 1}}}]}}
  findings: [repair pod-level-resources]
claims move too, and an unknown key stays:
  before: {spec: {resources: {limits: {x.io/y: 1}, claims: [{name: c}], other: 1}, containers: [{name: a}]}}
  after: {spec: {resources: {other: 1}, containers: [{name: a, resources: {limits: {x.io/y: 1}, claims: [{name: c}]}}]}}
  findings: [repair pod-level-resources]
a Pod's request that the server copied from its containers is dropped:
  kind: Pod
  before:
    spec:
      resources: {limits: {x.io/y: 1}, requests: {cpu: 1}}
      containers: [{name: main}, {name: b, resources: {requests: {cpu: 1}}}]
  after: {spec: {containers: [{name: main, resources: {limits: {x.io/y: 1}}}, {name: b, resources: {requests: {cpu: 1}}}]}}
  findings: [repair pod-level-resources]
a rule that only warns changes nothing:
  config: {rules: {pod-level-resources: warn}}
  before: {spec: {resources: {limits: {x.io/y: 1}}, containers: [{name: a}]}}
  findings: [warn pod-level-resources]
a rule that is off says nothing:
  config: {rules: {pod-level-resources: off}}
  before: {spec: {resources: {limits: {x.io/y: 1}}, containers: [{name: a}]}}
