"""A unit that stands in for scenery for the length of one action, so that a game's own attack serves for both.

It has no side, takes no room and is in no view. The side that it is `scanned_by` always knows of it.
"""

from typing import Any

from msgspec.structs import replace

from combat.engine.display import capitalised
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.scenery.rules import Strength
from combat.engine.state import S, State, Unit
from combat.hexes.board import Cell, Edge
from combat.hexes.scenery import Piece, can_break, material_of, noun_for, piece_called, scenery_at
from combat.hexes.sight import Post, post_at

# The most that a sheet can hold.
_MOST_HEALTH = 1000


def strength_of(scene: Scene[Any], thing: Edge | Cell) -> Strength | None:
    """None if it cannot be broken."""
    strength = scene.ruleset._scenery.materials.get(material_of(scene.board, thing).strip().casefold())
    if strength is None or not can_break(scene.board, thing):
        return None
    levels = max(1, thing.height) if isinstance(thing, Cell) and thing.terrain == "building" else 1
    return replace(strength, health=min(_MOST_HEALTH, strength.health * levels))


def health_left(strength: Strength, thing: Edge | Cell) -> int:
    """Whatever stands has some, even if it has since been given a weaker material."""
    return max(1, strength.health - thing.damage)


def name_of(scene: Scene[Any], thing: Edge | Cell) -> str:
    return capitalised(f"{material_of(scene.board, thing)} {noun_for(thing)}".strip())


def stand_in(scene: Scene[S], piece: Piece, seen_from: Post, side: str = "") -> Unit[S]:
    """A wall's is on the near side of it, and a building's as near to the viewer's level as the building goes."""
    board, thing = scene.board, scenery_at(scene.board, piece)
    places = [at for at in piece.hexes if at in board.cells]
    if thing is None or not places:
        raise Refusal("no_target", "There is no wall, door or cover there.")
    if (strength := strength_of(scene, thing)) is None:
        raise Refusal("unbreakable", f"That {name_of(scene, thing).lower()} cannot be broken.")
    places.sort(key=lambda at: (min(map(at.distance, seen_from.hexes)), at))
    at = next((at for at in places if places[1:] and scene.sees(seen_from, post_at(board, at))), places[0])
    cell = board.cells[at]
    level = min(max(seen_from.level, cell.elevation), cell.surface)
    return Unit(
        id=piece.id,
        name=name_of(scene, thing),
        side="",
        at=at,
        altitude=level - cell.surface,
        sheet=scene.ruleset._scenery.sheet(strength, health_left(strength, thing)),
        orders="never",
        passable=True,
        scanned_by=(side,) if side else (),
    )


def with_unit(scene: Scene[S], unit: Unit[S]) -> Scene[S]:
    state = replace(scene.state, units={**scene.state.units, unit.id: unit})
    return Scene(scene.ruleset, state, scene.unrationed)


def stand_in_for(scene: Scene[S], user: Unit[S], target: str | None) -> Unit[S] | None:
    """If the target is scenery. A real unit keeps an id that looks like one."""
    if target in scene.state.units or (piece := piece_called(target)) is None:
        return None
    return replace(stand_in(scene, piece, scene.post(user), user.side), id=str(target))


def with_stand_in(scene: Scene[S], user: Unit[S], target: str | None) -> Scene[S]:
    unit = stand_in_for(scene, user, target)
    return scene if unit is None else with_unit(scene, unit)


def without_stand_ins(state: State[S]) -> State[S]:
    """For a copy that drops the steps under way, which a prompt may have stopped with a stand-in among the units."""
    if not state.stack:
        return state
    return replace(state, units={key: unit for key, unit in state.units.items() if not unit.is_scenery})


def figures_of(scene: Scene[S], piece: Piece) -> str:
    """A sentence about scenery that can be broken."""
    thing = scenery_at(scene.board, piece)
    assert thing
    strength = strength_of(scene, thing)
    assert strength
    return f"{name_of(scene, thing)}: {health_left(strength, thing)} of {strength}."
