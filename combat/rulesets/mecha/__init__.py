"""A Mekton-like game of mechs, powersuits and people: opposed rolls, bursts and hit locations."""

from combat.rulesets.mecha.ruleset import Mecha

RULESET = Mecha()

__all__ = ["RULESET"]
