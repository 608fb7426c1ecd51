"""Abilities on the action bar and on cards."""
