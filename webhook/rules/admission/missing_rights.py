"""A pod that makes other pods, with an account that may not."""
