"""Stars Without Number, first edition, with the High and the Mighty house rules.

S1 to S21 in this package are the rules of those numbers in docs/rules/swn.md.
"""

from combat.rulesets.swn.ruleset import StarsWithoutNumber

RULESET = StarsWithoutNumber()
