"""What can be wrong with a workload, and how a rule or a cause is declared."""
