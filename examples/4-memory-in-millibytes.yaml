# 256m is a quarter of a byte. Kubernetes would store this Pod, and it would never start.
apiVersion: v1
kind: Pod
metadata:
  name: notebook
spec:
  containers:
    - name: jupyter
      image: example.com/jupyter:1
      resources:
        limits:
          memory: 256m
