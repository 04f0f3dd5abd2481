houseRules:
  - id: memory-per-gpu
    when: job.roles.exists(r, r.gpus > 0 && r.memory / r.gpus > quantity("120Gi"))
    message: More than 120Gi for each GPU leaves other GPUs of the node unusable. Ask for less.
