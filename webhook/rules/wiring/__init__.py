"""Telling a gang scheduler of the gang."""
