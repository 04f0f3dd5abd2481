houseRules:
  - id: cost-label
    when: job.max.gpus > 0 && !("cost-centre" in job.labels)
    message: GPU work is billed. Add the label cost-centre.
