"""Walls, doors and cover that can be attacked and broken."""
