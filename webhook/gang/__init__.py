"""Sizing a gang, and telling schedulers about it."""
