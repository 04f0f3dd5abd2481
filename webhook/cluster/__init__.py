"""Everything that talks to an API server. None of it runs while a review waits."""
