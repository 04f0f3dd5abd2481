"""Roles and counts that the operator refuses."""
