"""Argo's Rollout."""
