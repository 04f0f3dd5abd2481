houseRules:
  - id: idle-notebook
    when: |
      job.roles.exists(r, r.gpus > 0 &&
        r.spec.containers.exists(c, has(c.image) && c.image.contains("/jupyter-scipy:")))
    message: This image has no CUDA, so its GPU would sit idle. Remove the GPU, or choose a CUDA image.
