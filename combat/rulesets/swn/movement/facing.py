"""Facing: three front hexes, two flank and one rear (S5). A mob has no flanks, and never turns (S7)."""

from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.hexes.arcs import Arc, arc_hexes, arc_of, facing_towards
from combat.hexes.coords import Direction, Hex, grown
from combat.rulesets.swn.actions.costs import require_able
from combat.rulesets.swn.sheet.model import Combatant, Sheet


def nearest_hex(scene: Scene[Sheet], unit: Combatant, to: Hex) -> Hex:
    return min(scene.hexes(unit), key=to.distance)


def arc_facing(scene: Scene[Sheet], unit: Combatant, attacker: Combatant) -> Arc:
    """The arc of `unit` that an attacker stands in. A large attacker uses the best of its hexes in reach."""
    if unit.sheet.is_mob:
        return Arc.FRONT
    beside = grown(scene.hexes(unit), 1).intersection(scene.hexes(attacker)) or {attacker.at}
    return max((arc_of(unit.at, unit.facing, at) for at in beside), key=list(Arc).index)


def hexes_in_arc(scene: Scene[Sheet], unit: Combatant, arc: Arc) -> tuple[Hex, ...]:
    """The neighbouring hexes of one arc that no wall, shut door or cliff cuts off."""
    hexes, level, board = scene.hexes(unit), scene.level(unit), scene.board
    if unit.sheet.is_mob:
        ring = tuple(sorted(grown(hexes, 1).difference(hexes))) if arc is Arc.FRONT else ()
    else:
        ring = arc_hexes(hexes, unit.facing, arc)
    return tuple(
        at
        for at in ring
        if at in board.cells
        and abs(board.cells[at].surface - level) <= 1
        and any(own.distance(at) == 1 and (own, at) not in board.closed for own in hexes)
    )


def can_face(scene: Scene[Sheet], unit: Combatant, facing: int) -> bool:
    """A footprint of even size swings round with its facing, and needs room to."""
    return not unit.sheet.is_mob and (unit.sheet.size % 2 == 1 or scene.fits(replace(unit, facing=facing)))


def face(fight: Fight[Sheet], unit: Combatant, facing: int) -> None:
    if can_face(fight, fight.unit(unit.id), facing):
        fight.update(unit, facing=facing)


def face_towards(fight: Fight[Sheet], unit: Combatant, at: Hex) -> None:
    face(fight, unit, facing_towards(unit.at, at, unit.facing))


class Turn(Action[Sheet], frozen=True, tag="turn"):
    facing: Direction

    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_able(scene, unit)
        if unit.sheet.is_mob:
            raise Refusal("no_facing", "A mob faces every way at once, so it does not turn.")
        if not can_face(scene, unit, self.facing):
            raise Refusal("no_room", f"{unit.name} has no room to turn that way.")
        return Preview(hexes=hexes_in_arc(scene, replace(unit, facing=self.facing), Arc.FRONT))

    def perform(self, fight: Fight[Sheet]) -> None:
        face(fight, fight.unit(self.unit), self.facing)
        fight.tell(fight.unit(self.unit), " turns.", kind="move")
