"""All that muster knows of each queue and gang scheduler. None of them imports another."""
