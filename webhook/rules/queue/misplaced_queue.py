"""A mark for a queue or a scheduler that stands where it is not read."""
