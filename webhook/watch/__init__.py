"""`muster watch`: `why` for every workload, all the time, told in Events and metrics."""
