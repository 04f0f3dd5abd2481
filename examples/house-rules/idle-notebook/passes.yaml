# It asks for no GPU.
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
            limits: {cpu: 4, memory: 16Gi}
