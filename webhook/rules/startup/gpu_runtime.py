"""A pod that asks for a GPU, and not for the runtime that hands it one."""
