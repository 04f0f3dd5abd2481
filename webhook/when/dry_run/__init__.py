"""What the webhook can tell of a start from the watcher's summary, with no other evidence."""
