"""Campaigns: who sits at a table, and what the GM keeps for it."""
