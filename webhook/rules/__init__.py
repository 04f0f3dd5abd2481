"""Repairs, wiring, and the checks of each gate: one rule a module. None asks which kind it has."""
