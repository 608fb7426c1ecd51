"""Lancer's mech combat. The mechanics are used under the Lancer Third Party License; all words and data are ours."""

from combat.rulesets.lancer.ruleset import Lancer

RULESET = Lancer()
