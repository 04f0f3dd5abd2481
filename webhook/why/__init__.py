"""Why a stored workload has not started: the checks' faults, weighed against what the cluster shows."""
