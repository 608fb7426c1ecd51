"""Gaining a level."""

from msgspec.structs import replace

from combat.dice.rolling import Dice
from combat.rulesets.swn.sheet.classes import hit_die
from combat.rulesets.swn.sheet.figures import followed, with_max_hp
from combat.rulesets.swn.sheet.model import Sheet


def next_level(sheet: Sheet, hit_points: int) -> Sheet:
    """The sheet a level higher, with this many more hit points."""
    raised = followed(sheet, replace(sheet, level=sheet.level + 1))
    return with_max_hp(replace(raised, hp=sheet.hp, max_hp=sheet.max_hp), sheet.max_hp + hit_points)


def rolled_hit_points(sheet: Sheet, dice: Dice) -> tuple[int, str]:
    """What the next level adds, and how. The Revised edition rolls every level's die again, and adds at least 1."""
    level = sheet.level + 1
    die = hit_die(sheet, level)
    if not die.sides:
        return die.bonus, "with no roll at this level"
    if sheet.edition == "first":
        face = dice.face(die.sides, "hit points")
        return die.showing(face), f"{die} rolled {face}"
    faces = [dice.face(die.sides, "hit points") for _ in range(level)]
    total = sum(map(die.showing, faces))
    return max(1, total - sheet.max_hp), f"{level} × {die} rolled {', '.join(map(str, faces))}, for {total}"
