# No denial from 1.36, where a Service's name may start with a digit
apiVersion: kubeflow.org/v1
kind: Notebook
metadata: {name: 3d-recon}
spec:
  template:
    spec:
      containers: [{name: 3d-recon, image: example.com/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
