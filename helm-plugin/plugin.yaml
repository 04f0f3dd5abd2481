# For Helm 4, whose post-renderers are plugins. `muster` must be on the PATH.
apiVersion: v1
type: postrenderer/v1
name: muster
version: 1.0.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: muster
      args: [fix]
