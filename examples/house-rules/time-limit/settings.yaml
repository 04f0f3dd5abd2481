houseRules:
  - id: time-limit
    when: |
      job.max.gpus > 0 && job.timeLimit == 0 &&
      job.kind in ["Job", "CronJob", "JobSet", "PyTorchJob", "MPIJob", "TrainJob", "RayJob", "Workflow"]
    message: GPU jobs need a time limit. Set activeDeadlineSeconds.
