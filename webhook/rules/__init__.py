"""Repairs and checks, one concern a file. None of them asks which kind it has."""
