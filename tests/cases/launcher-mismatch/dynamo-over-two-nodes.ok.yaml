# Dynamo's operator spreads the server over the nodes, and mounts /dev/shm.
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  components:
    - name: decode
      multinode: {nodeCount: 2}
      podTemplate:
        spec:
          containers:
            - name: main
              image: example.com/app:1
              command: [python3, -m, dynamo.vllm, --tensor-parallel-size=16]
              resources: {limits: {nvidia.com/gpu: 8}}
expect:
  findings: []
  settings:
    kinds:
      - group: nvidia.com
        version: v1beta1
        kind: DynamoGraphDeployment
        resource: dynamographdeployments
        podSets:
          - template: spec.components[*].podTemplate
            size: spec.components[*].multinode.nodeCount
