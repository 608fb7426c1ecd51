"""Lancer's part in abilities: its words, its rules, and what format 1 had in their place."""
