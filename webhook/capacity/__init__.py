"""Need against room, for nodes, quotas and queues, with or without what is in use."""
