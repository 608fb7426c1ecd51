"""A move, given by an ability, that damages the scenery and objects in its way and goes on through what it breaks."""

from collections.abc import Iterator
from itertools import pairwise, product

from msgspec.structs import replace

from combat.abilities.definition import simple_effects as simple
from combat.abilities.queries.destinations import ANY_DISTANCE
from combat.abilities.queries.standing import with_bonus
from combat.abilities.records import Event
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.engine.scenery.breaking import damage_scenery
from combat.engine.scenery.stand_ins import strength_of
from combat.engine.steps import Step
from combat.hexes.board import Cell
from combat.hexes.coords import Hex, grown
from combat.hexes.scenery import Piece, broken, has_materials, pieces_within, scenery_at, with_scenery
from combat.rulesets.lancer.damage.taking import PendingDamage
from combat.rulesets.lancer.movement.move import granted_gait, granted_move
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def smashing_damage(scene: Scene[Sheet], unit: Combatant) -> int:
    return with_bonus(scene, unit, "smashing", 0)


def _is_in_the_way(scene: Scene[Sheet], unit: Combatant, piece: Piece) -> bool:
    """Whether it can be broken, and the unit would not go over it or through it."""
    thing = scenery_at(scene.board, piece)
    if thing is None or strength_of(scene, thing) is None:
        return False
    if not isinstance(thing, Cell):
        return thing.kind != "open_door"
    return thing.surface > scene.level(unit) if thing.terrain == "building" else not unit.altitude


def _is_obstacle(scene: Scene[Sheet], unit: Combatant, other: Combatant) -> bool:
    return not other.sheet.is_character and scene.level(other) + max(1, other.sheet.size) > scene.level(unit)


def with_way_cleared(scene: Scene[Sheet], unit: Combatant, distance: int) -> Scene[Sheet]:
    """The scene in which to plan the move: as if all that it could hit were to break."""
    near = grown(scene.hexes(unit), distance) if has_materials(scene.board) else ()
    gone = {
        piece: broken(thing)
        for piece in pieces_within(scene.board, near)
        if _is_in_the_way(scene, unit, piece) and (thing := scenery_at(scene.board, piece))
    }
    units = {
        key: replace(each, passable=True) if _is_obstacle(scene, unit, each) else each
        for key, each in scene.state.units.items()
    }
    state = replace(scene.state, board=with_scenery(scene.board, gone), units=units)
    return Scene(scene.ruleset, state, scene.unrationed)


class Smash(Step[Sheet], frozen=True, tag="smash"):
    """It hits each obstacle along the `path` in turn, and then moves. One that was `struck` and stands stops it."""

    path: tuple[Hex, ...]
    manner: simple.Move
    struck: tuple[str, ...] = ()

    def run(self, fight: Fight[Sheet]) -> None:
        unit, path = fight.unit(self.unit), self.path
        cleared = with_way_cleared(fight, unit, len(path))
        gait, amount = granted_gait(cleared, unit, ANY_DISTANCE, self.manner), smashing_damage(fight, unit)
        for taken, (start, end) in enumerate(pairwise((unit.at, *path))):
            if gait.cost(start, end) is None:
                break
            if (obstacle := next(_obstacles(fight, unit, start, end), None)) is None:
                continue
            if obstacle.id in self.struck:
                path = path[:taken]
                break
            if isinstance(obstacle, Piece):
                damage_scenery(fight, {obstacle: amount}, unit)
            else:
                event = Event("damage", obstacle.id, unit.id, ("ability",), damage={"kinetic": amount})
                fight.then(PendingDamage(unit=obstacle.id, event=event, ap=True))
            fight.then(replace(self, struck=(*self.struck, obstacle.id)))
            return
        if path:
            fight.then(granted_move(fight, unit, path, self.manner))


def _obstacles(scene: Scene[Sheet], unit: Combatant, start: Hex, end: Hex) -> Iterator[Piece | Combatant]:
    before, after = scene.hexes(unit, start), scene.hexes(unit, end)
    entered = [at for at in after if at not in before]
    crossed = [*zip(before, after, strict=True), *product(after, entered)]
    sides = (Piece(at, at.neighbours().index(near)) for at, near in crossed if at.distance(near) == 1)
    yield from (piece for piece in (*sides, *map(Piece, entered)) if _is_in_the_way(scene, unit, piece))
    yield from (other for at in entered if (other := scene.occupant(at)) and _is_obstacle(scene, unit, other))
