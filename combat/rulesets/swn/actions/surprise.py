"""Surprise: one d12 a side, which Perception narrows for each member (S1)."""

from combat.abilities.queries.standing import standing
from combat.abilities.resolution.paying import count
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scene import is_idle
from combat.kit.crew import crewed_sheet
from combat.rulesets.swn.conditions import add_condition
from combat.rulesets.swn.sheet.model import Sheet


def surprised_on(sheet: Sheet) -> int:
    """The highest roll that surprises. Level 0 counts as a rank."""
    return 4 - (sheet.skills["perception"] + 1 if "perception" in sheet.skills else 0)


def roll_surprise(fight: Fight[Sheet]) -> None:
    for side in dict.fromkeys(fight.state.settings.surprise):
        roll = fight.roll("d12", "surprise").total
        fight.tell(f"The {side} roll {roll} for surprise.", kind="roll", only_side=side)
        for unit in fight.state.units.values():
            if unit.side != side or fight.defeated(unit) or is_idle(fight, unit):
                continue
            limit = surprised_on(crewed_sheet(fight, unit))
            needs = f"{limit} or less" if limit > 0 else "no roll"
            details = [Detail("The side's d12", str(roll)), Detail("Surprised on", needs, of=unit.id)]
            helping = standing(fight, unit)
            if roll <= limit and (cause := helping.trait("never_surprised") or helping.immunity("surprised")):
                fight.tell(unit, f" is not surprised, because of {cause}.", details=details, ability=cause)
                count(fight, helping)
            elif roll <= limit:
                words = " is surprised, and loses the first round."
                fight.tell(add_condition(fight, unit, "surprised"), words, tone="warn", details=details)
            elif roll <= surprised_on(Sheet()):
                fight.tell(unit, "'s Perception keeps them from being surprised.", details=details)
