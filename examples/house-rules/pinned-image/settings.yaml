houseRules:
  - id: pinned-image
    when: |
      job.roles.exists(r, (r.spec.containers + r.spec.initContainers).exists(c,
        has(c.image) && (c.image.endsWith(":latest") || !c.image.split("/").reverse()[0].contains(":"))))
    message: A pod that restarts must get the same image. Give it a tag other than latest, or a digest.
