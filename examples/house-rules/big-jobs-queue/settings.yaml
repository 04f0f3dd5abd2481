houseRules:
  - id: big-jobs-queue
    when: job.max.gpus > 16 && job.queue == ""
    message: Jobs of over 16 GPUs go through a queue. Add the label kueue.x-k8s.io/queue-name.
