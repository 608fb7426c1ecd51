"""Where a hit lands: the part that was called (M6), or the table (M10)."""

from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import (
    BodyPart,
    is_destroyed,
    key_of,
    kind_named,
    locations,
    remaining_parts,
    side_of,
)
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


def called_part(target: Combatant, called: str) -> BodyPart:
    """A part by its name, or the first that is left of a kind, such as "wing" or "weapon"."""
    key, parts = key_of(called), remaining_parts(target.sheet)
    found = [part for part in parts if key_of(part.id) == key]
    if not found and key not in target.sheet.locations and "_" not in key and ":" not in key:
        found = [part for part in parts if part.kind == (kind_named(key) or key)]
    if not found:
        lacks = "has already lost its" if key in target.sheet.locations else "has no"
        name = called[:80].removeprefix("weapon:").replace("_", " ")
        left = ", ".join(dict.fromkeys(part.location.replace("_", " ") for part in parts))
        raise Refusal("no_part", f"{target.name} {lacks} {name}. Call one of: {left}.")
    return found[0]


def rolled_part(fight: Fight[Sheet], sheet: Sheet) -> BodyPart:
    """Roll again for a part that the target lacks. On a wreck, it no longer matters what is left."""
    rows = _rows(fight, sheet)
    if not any(rows):
        return next(part for part in locations(sheet) if part.id == "torso")
    while not (row := rows[fight.roll("d10", "location").total - 1]):
        pass
    return random_part(fight, row)


def part_chances(scene: Scene[Sheet], sheet: Sheet) -> dict[str, float]:
    """The chance that `rolled_part` gives each part, by id."""
    rows, chances = list(filter(None, _rows(scene, sheet))), dict[str, float]()
    for row in rows:
        for part in row:
            chances[part.id] = chances.get(part.id, 0) + 1 / len(rows) / len(row)
    return chances or {"torso": 1.0}


def _rows(scene: Scene[Sheet], sheet: Sheet) -> list[list[BodyPart]]:
    rules = scene.rules(HouseRules)
    table = rules.mech_locations if sheet.scale == "mech" else rules.person_locations
    parts = locations(sheet) if is_destroyed(sheet) else remaining_parts(sheet)
    return [[part for part in parts if any(_matches(part, name) for name in row)] for row in table.rows()]


def random_part(fight: Fight[Sheet], parts: list[BodyPart]) -> BodyPart:
    return parts[fight.roll(f"d{len(parts)}", "part").total - 1] if len(parts) > 1 else parts[0]


def _matches(part: BodyPart, name: str) -> bool:
    """A table's "right arm" matches every arm on the right, and any arm that is on neither side."""
    if part.kind != (kind_named(name) or name):
        return False
    sides = side_of(name), side_of(part.id)
    return None in sides or sides[0] == sides[1]
