"""Abilities as data, for every game. Only `hook` is public. docs/abilities.md teaches the vocabulary."""
