"""Lancer content packs, COMP/CON pilots, and the NPCs built from packs."""
