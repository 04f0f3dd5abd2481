"""What an UPDATE may change, and what becomes of earlier repairs."""
