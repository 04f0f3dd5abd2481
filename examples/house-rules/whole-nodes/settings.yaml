houseRules:
  - id: whole-nodes
    when: job.min.gpus > 8 && job.roles.exists(r, r.gpus > 0 && r.gpus != 8)
    message: A job of more than one node takes whole nodes. Give each pod 8 GPUs.
