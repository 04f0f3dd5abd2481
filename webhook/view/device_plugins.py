"""The DaemonSets of device plugins."""
