"""Laying a body out as boxes, seen from the front, whatever parts its sheet lists."""

from collections import defaultdict
from collections.abc import Iterator

from combat.engine.display import Part, capitalised
from combat.rulesets.mecha.sheet.body_parts import BodyPart, locations, remaining_parts, side_of
from combat.rulesets.mecha.sheet.model import Sheet

Box = tuple[float, float, float, float]

_GAP = 0.12
# The figure is 12 wide. Each band holds the parts of one kind, shared out along it.
_WIDTH = 12
_CHEST = (2.4, 4.0)
_WEAPONS_A_ROW = 3


def diagram_of(sheet: Sheet, with_figures: bool, with_weapons: bool = True) -> tuple[Part, ...]:
    """`with_figures` adds Kills and armour, which are only for those who may read the sheet."""
    placed = list(_body(sheet))
    if with_weapons:
        top = max(box[1] + box[3] for _, box in placed) + 0.3
        weapons = [part for part in remaining_parts(sheet) if part.kind == "weapon"]
        for row, first in enumerate(range(0, len(weapons), _WEAPONS_A_ROW)):
            placed += _across(weapons[first : first + _WEAPONS_A_ROW], (0, top + 2.4 * row, _WIDTH, 2.4))
    return tuple(_drawn(part, box, with_figures) for part, box in placed)


def _body(sheet: Sheet) -> Iterator[tuple[BodyPart, Box]]:
    top, height = _CHEST
    hips = top + height
    parts: defaultdict[str, list[BodyPart]] = defaultdict(list)
    for part in locations(sheet):
        parts["head" if part.kind == "sensor" else part.kind].append(part)
    right_wings, left_wings = _by_side(parts["wing"])
    right_arms, left_arms = _by_side(parts["arm"])
    right_legs, left_legs = _by_side(parts["leg"])
    engines = parts["thruster"]
    right_engines, left_engines = _by_side(engines)
    heads = parts["head"]

    yield from _across(heads, (3.4, 0, 5.2, top) if len(heads) > 1 else (4.4, 0, 3.2, top))
    yield from _across(right_wings, (0, 0, 3.4, top))
    yield from _across(left_wings, (8.6, 0, 3.4, top))
    yield from _across(parts["torso"], (3.8, top, 4.4, height))
    yield from _down(right_arms, (1.0, top, 2.8, height))
    yield from _down(left_arms, (8.2, top, 2.8, height))
    legs = [*right_legs, *reversed(left_legs)]
    span = 6.0 if len(legs) <= 2 or engines else _WIDTH
    yield from _across(legs, ((_WIDTH - span) / 2, hips, span, 3.4))
    if right_arms or left_arms:
        yield from _down(right_engines, (0, hips, 3.0, 3.4))
        yield from _down(left_engines, (9.0, hips, 3.0, 3.4))
    else:
        yield from _down(right_engines, (0, top, 3.8, height))
        yield from _down(left_engines, (8.2, top, 3.8, height))
    tails = parts["tail"]
    span = min(6.0, 3.0 * len(tails))
    yield from _across(tails, ((_WIDTH - span) / 2, hips + (3.4 if legs else 0), span, 2.2))


def _by_side(parts: list[BodyPart]) -> tuple[list[BodyPart], list[BodyPart]]:
    """The body's right and its left. A part of neither side goes where there are fewer."""
    sides: dict[str | None, list[BodyPart]] = {"right": [], "left": [], None: []}
    for part in parts:
        sides[side_of(part.id)].append(part)
    right, left, neither = sides.values()
    for part in neither:
        min(right, left, key=len).append(part)
    return right, left


def _across(parts: list[BodyPart], band: Box) -> list[tuple[BodyPart, Box]]:
    x, y, width, height = band
    return [
        (part, (x + width * at / len(parts), y, width / len(parts), height)) for at, part in enumerate(parts)
    ]


def _down(parts: list[BodyPart], band: Box) -> list[tuple[BodyPart, Box]]:
    x, y, width, height = band
    return [
        (part, (x, y + height * at / len(parts), width, height / len(parts))) for at, part in enumerate(parts)
    ]


def _drawn(part: BodyPart, box: Box, with_figures: bool) -> Part:
    x, y, width, height = box
    health = part.kills / part.max_kills
    armour = f"A{part.armor}" if part.armor and part.kills else ""
    if with_figures:
        note = " ".join(filter(None, (f"{part.kills}/{part.max_kills}", armour)))
    else:
        note, health = "", _visible_health(health)
    label = part.label.replace("right ", "R ").replace("left ", "L ")
    inset = (round(x + _GAP, 2), round(y + _GAP, 2), round(width - 2 * _GAP, 2), round(height - 2 * _GAP, 2))
    return Part(part.id, capitalised(label), inset, round(health, 3), note)


def _visible_health(health: float) -> float:
    """From outside, a part is whole, dented, badly damaged or gone."""
    return health if health in (0, 1) else 0.6 if health > 0.5 else 0.25
