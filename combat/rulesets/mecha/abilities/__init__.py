"""Mecha's side of `combat.abilities`: its words, and the rules that abilities call on."""
