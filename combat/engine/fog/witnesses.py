"""Judge, as an entry is written, how much of it each side saw. Reading the log then needs no state."""

from combat.engine.fog.knowledge import (
    is_secret_from,
    knows_defences,
    knows_sheet,
    seen_units,
    visible,
    visible_if_lit,
)
from combat.engine.log import Entry, Witness
from combat.engine.scene import Scene
from combat.engine.senses import shining
from combat.engine.state import Mention, S


def witnesses(scene: Scene[S], entry: Entry) -> dict[str, Witness]:
    judged = {side: _witness(scene, entry, side) for side in scene.state.settings.seated}
    return {side: witness for side, witness in judged.items() if witness != Witness()}


def _witness(scene: Scene[S], entry: Entry, side: str) -> Witness:
    named = [word.unit for word in entry.words if isinstance(word, Mention)]
    involved = {*named, *entry.places, *(detail.of for detail in entry.details if detail.of)}
    units = [scene.state.units[unit_id] for unit_id in sorted(involved) if unit_id in scene.state.units]
    if any(is_secret_from(side, unit) for unit in units):
        return Witness(missed_all=True)

    seen = set(seen_units(scene, side, units))
    carries_light = bool(entry.path) and any(shining(unit) for unit in units if unit.id == named[0])
    region = visible_if_lit(scene, side) if carries_light else visible(scene, side)
    own_walk = bool(entry.path) and any(unit.side == side for unit in units if unit.id == named[0])
    hexes = {*entry.path, *entry.area}
    unseen_hexes = set() if region is None or own_walk else {at for at in hexes if at not in region}
    glimpsed = hexes != unseen_hexes
    if entry.path and glimpsed:
        seen.add(named[0])

    guarded = tuple(unit.id for unit in units if not knows_defences(scene.state, side, unit))
    fogged = Witness(missed_all=True, by_fog=True, guarded_units=guarded)
    if entry.path and not glimpsed:
        return fogged
    victim = entry.attack.odds.target if entry.attack else entry.harm.target if entry.harm else None
    if (units and not seen and not glimpsed) or (victim is not None and victim not in seen):
        return fogged
    told = {detail.of for detail in entry.details if detail.outside is not None}
    return Witness(
        unseen_units=tuple(unit.id for unit in units if unit.id not in seen),
        unseen_hexes=tuple(sorted(unseen_hexes)),
        guarded_units=guarded,
        closed_sheets=tuple(unit.id for unit in units if unit.id in told and not knows_sheet(side, unit)),
    )
