"""Sizing a gang, and the plan by which a scheduler is told of it."""
