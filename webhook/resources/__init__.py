"""Quantities, resource names, and what the scheduler reserves for a pod."""
