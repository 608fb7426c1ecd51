"""Replays of stored fights."""
