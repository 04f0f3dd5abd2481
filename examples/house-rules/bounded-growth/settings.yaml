houseRules:
  - id: bounded-growth
    when: job.max.gpus > 512
    message: No job may come to hold over 512 GPUs. Set maxReplicas, or the like.
