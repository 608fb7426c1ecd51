"""Hexagonal maps from the Tiled editor, as XML or JSON."""
