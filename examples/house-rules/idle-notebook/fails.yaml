# It holds a GPU that its image cannot use.
apiVersion: kubeflow.org/v1
kind: Notebook
metadata:
  name: scratch
spec:
  template:
    spec:
      containers:
        - name: scratch
          image: kubeflownotebookswg/jupyter-scipy:v1.9.0
          resources:
            limits: {nvidia.com/gpu: 1, cpu: 4, memory: 16Gi}
