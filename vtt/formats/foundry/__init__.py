"""Actors from `swnr`, the Stars Without Number system of Foundry VTT."""
