"""Telling of what a unit regains, without giving away how hurt an enemy was."""

from combat.engine.fight import Fight
from combat.engine.fog.knowledge import knows_sheet
from combat.engine.state import S, Unit


def tell_regained(fight: Fight[S], unit: Unit[S], regained: str, given: str, verb: str = "regains") -> None:
    """Both are amounts in words. Whoever may not read the sheet learns only what was `given`."""
    if all(knows_sheet(side, unit) for side in fight.state.settings.seated):
        fight.tell(unit, f" {verb} {regained}.", tone="good")
        return
    fight.tell(unit, f" {verb} up to {given}.", tone="good")
    if regained != given:
        fight.tell(unit, f" in fact {verb} {regained}.", tone="good", only_side=unit.side)
