"""A shot goes through a wall or a door whose material is no cover against it (S9)."""

from itertools import pairwise

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.engine.scenery.breaking import damage_scenery
from combat.engine.scenery.stand_ins import stand_in, strength_of
from combat.engine.steps import Step
from combat.hexes.board import Edge
from combat.hexes.scenery import Piece, has_materials, material_of, piece_called
from combat.hexes.sight import clear_lines
from combat.rulesets.swn.damage.calculation import Damage
from combat.rulesets.swn.damage.scenery import through_scenery, working_of
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.reading import normalised
from combat.rulesets.swn.sheet.weapons import Weapon


def _is_pierced(scene: Scene[Sheet], edge: Edge, weapon: Weapon) -> bool:
    name = normalised(material_of(scene.board, edge))
    return not weapon.is_melee and any(
        normalised(each.name) == name and each.against(weapon.shot) == "none"
        for each in scene.rules(HouseRules).materials
    )


def shot_through(scene: Scene[Sheet], unit: Combatant, weapon: Weapon, target: Combatant) -> list[Edge]:
    """The walls and doors that hide the target and do not stop this weapon, if nothing else is in the way."""
    board = scene.board
    if weapon.is_area or target.is_scenery or not has_materials(board) or scene.sees(unit, target):
        return []
    porous = board.remember(
        ("pierced", weapon.shot, weapon.is_melee, scene.rules(HouseRules).materials),
        lambda: board.with_edges(tuple(edge for edge in board.edges if not _is_pierced(scene, edge, weapon))),
    )
    line = next(clear_lines(porous, scene.post(unit), scene.post(target)), ())
    if scene.is_cut_off(unit, target):
        return []
    edges = (board.edge_between(*pair) for pair in pairwise(line))
    return [edge for edge in edges if edge and edge.between in board.opaque]


class Pierce(Step[Sheet], frozen=True, tag="pierce"):
    """What a shot has gone through takes its damage, whether or not the shot then hit."""

    edges: tuple[Edge, ...]
    damage: Damage

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if pieces := [Piece(edge.at, edge.direction) for edge in self.edges if strength_of(fight, edge)]:
            rolled, post = self.damage.roll(fight, "scenery"), fight.post(unit)
            amounts = {
                piece: through_scenery(fight, self.damage, rolled, stand_in(fight, piece, post))
                for piece in pieces
            }
            damage_scenery(fight, amounts, unit, working_of(self.damage, rolled))


def goes_through(scene: Scene[Sheet], weapon: Weapon, target: Combatant) -> Edge | None:
    """The wall or door that the target stands in for, if that does not stop the weapon."""
    piece = piece_called(target.id) if target.is_scenery else None
    edge = scene.board.edge_between(*piece.hexes) if piece and piece.direction is not None else None
    return edge if edge and edge.kind != "open_door" and _is_pierced(scene, edge, weapon) else None


def behind(scene: Scene[Sheet], weapon: Weapon, target: Combatant) -> Combatant | None:
    """Whoever stands right behind what the weapon `goes_through`."""
    edge = goes_through(scene, weapon, target)
    return next((scene.occupant(at) for at in edge.between if at != target.at), None) if edge else None
