houseRules:
  - id: high-priority
    when: job.priorityClass == "high" && !(namespaceObject.metadata.name in ["production", "release"])
    message: The priority class high is for the namespaces production and release. Remove it.
