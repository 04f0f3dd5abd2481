houseRules:
  - id: cpu-per-gpu
    when: job.roles.exists(r, r.gpus > 0 && r.cpu > 12 * r.gpus)
    message: More than 12 cores for each GPU leaves other GPUs of the node unusable. Ask for fewer.
