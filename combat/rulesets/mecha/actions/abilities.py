"""Using an activated ability."""

from combat.abilities.actions import UseAbility
from combat.rulesets.mecha.sheet.model import Sheet


class Use(UseAbility[Sheet], frozen=True, tag="use"):
    pass
