"""Moving, and what terrain and doors do to it."""
