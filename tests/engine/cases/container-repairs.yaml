# The format is that of pod-level-resources.yaml.
resources on the template:
  before: {resources: {limits: {cpu: 1}}, spec: {containers: [{name: a}]}}
  after: {spec: {containers: [{name: a, resources: {limits: {cpu: 1}}}]}}
  findings: [repair misplaced-resources]
limits on the pod spec:
  before: {spec: {limits: {cpu: 1}, containers: [{name: a}]}}
  after: {spec: {containers: [{name: a, resources: {limits: {cpu: 1}}}]}}
  findings: [repair misplaced-resources]
limits beside an empty resources stay with their container:
  before: {spec: {containers: [{name: a}, {name: b, resources: null, limits: {cpu: 1}}]}}
  after: {spec: {containers: [{name: a}, {name: b, resources: {limits: {cpu: 1}}}]}}
  findings: [repair misplaced-resources]
limit and request in the singular:
  before: {spec: {containers: [{name: a, resources: {limit: {cpu: 2}, request: {cpu: 1}}}]}}
  after: {spec: {containers: [{name: a, resources: {limits: {cpu: 2}, requests: {cpu: 1}}}]}}
  findings: [repair misplaced-resources, repair misplaced-resources]
a bare gpu is moved and then renamed:
  before: {spec: {containers: [{name: a, resources: {gpu: 1}}]}}
  after: {spec: {containers: [{name: a, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  findings: [repair misplaced-resources, repair gpu-name]
gpu becomes the site's device:
  config: {gpuResource: amd.com/gpu}
  before: {spec: {containers: [{name: a, resources: {requests: {gpu: 2}}}]}}
  after: {spec: {containers: [{name: a, resources: {requests: {amd.com/gpu: 2}, limits: {amd.com/gpu: 2}}}]}}
  findings: [repair gpu-name, repair device-limit]
gpu beside a different count of the device is not guessed at:
  before: {spec: {containers: [{name: a, resources: {limits: {gpu: 2, nvidia.com/gpu: 1}}}]}}
  findings: [deny invalid-resources]
an init container's device gets its limit:
  before: {spec: {containers: [{name: a}], initContainers: [{name: i, resources: {requests: {x.io/y: 1}}}]}}
  after: {spec: {containers: [{name: a}], initContainers: [{name: i, resources: {requests: {x.io/y: 1}, limits: {x.io/y: 1}}}]}}
  findings: [repair device-limit]
a name under kubernetes.io is no device:
  before: {spec: {containers: [{name: a, resources: {requests: {kubernetes.io/batch-cpu: 500m}}}]}}
a fraction becomes text for a CRD:
  kind: TFJob
  before: {spec: {containers: [{name: a, resources: {limits: {cpu: 0.5}}}]}}
  after: {spec: {containers: [{name: a, resources: {limits: {cpu: 500m}}}]}}
  findings: [repair quantity-type]
a fraction is fine in a built-in kind:
  before: {spec: {containers: [{name: a, resources: {limits: {cpu: 0.5}}}]}}
resources of the wrong type are never overwritten:
  before: {spec: {resources: {limits: {x.io/y: 1}}, containers: [{name: a, resources: big}]}}
  findings: [deny invalid-resources]
