"""Surprise: one d12 a side, and one for each group that wakes later. Perception narrows it for each member (S1)."""

from collections.abc import Sequence

from combat.abilities.queries.standing import standing
from combat.abilities.resolution.paying import count
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scene import is_idle
from combat.kit.crew import crewed_sheet
from combat.rulesets.swn.conditions import add_condition
from combat.rulesets.swn.sheet.model import Combatant, Sheet


def surprised_on(sheet: Sheet) -> int:
    """The highest roll that surprises. Level 0 counts as a rank."""
    return 4 - (sheet.skills["perception"] + 1 if "perception" in sheet.skills else 0)


def roll_surprise(fight: Fight[Sheet]) -> None:
    for side in dict.fromkeys(fight.state.settings.surprise):
        units = [unit for unit in fight.state.units.values() if unit.side == side]
        awake = [unit for unit in units if not unit.dormant]
        if awake or not units:
            roll = fight.roll("d12", "surprise").total
            fight.tell(f"The {side} roll {roll} for surprise.", kind="roll", only_side=side)
            _surprise(fight, awake, roll, "The side's d12")


def roll_group_surprise(fight: Fight[Sheet], group: Sequence[Combatant]) -> None:
    """Only on a side that checks for surprise in this fight. Free play has no round to lose."""
    units = [unit for unit in group if unit.side in fight.state.settings.surprise]
    if units and not fight.free_play:
        roll = fight.roll("d12", "surprise").total
        whose = "'s group" if len(units) > 1 else ""
        fight.tell(units[0], f"{whose} rolls {roll} for surprise.", kind="roll", only_side=units[0].side)
        _surprise(fight, units, roll, "The group's d12")


def _surprise(fight: Fight[Sheet], units: Sequence[Combatant], roll: int, die: str) -> None:
    for unit in units:
        if fight.defeated(unit) or is_idle(fight, unit):
            continue
        limit = surprised_on(crewed_sheet(fight, unit))
        needs = f"{limit} or less" if limit > 0 else "no roll"
        details = [Detail(die, str(roll)), Detail("Surprised on", needs, of=unit.id)]
        helping = standing(fight, unit)
        if roll <= limit and (cause := helping.trait("never_surprised") or helping.immunity("surprised")):
            fight.tell(unit, f" is not surprised, because of {cause}.", details=details, ability=cause)
            count(fight, helping)
        elif roll <= limit:
            words = f" is surprised, and loses {'the first' if fight.round == 1 else 'this'} round."
            fight.tell(add_condition(fight, unit, "surprised"), words, tone="warn", details=details)
        elif roll <= surprised_on(Sheet()):
            fight.tell(unit, "'s Perception keeps them from being surprised.", details=details)
