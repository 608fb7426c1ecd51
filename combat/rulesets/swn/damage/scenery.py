"""Scenery takes damage as a vehicle does, and a shot goes through what is no cover against it (S9)."""

from itertools import pairwise

from combat.abilities.queries.standing import Standing
from combat.engine.fight import Fight, Rolled
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.engine.scenery.breaking import damage_scenery
from combat.engine.scenery.rules import SceneryRules, Strength, read_materials
from combat.engine.scenery.stand_ins import stand_in, strength_of
from combat.hexes.board import Edge
from combat.hexes.scenery import Piece, has_materials, material_of, piece_called
from combat.hexes.sight import clear_lines
from combat.kit.areas import Area
from combat.kit.scenery import exposed, harm_area
from combat.rulesets.swn.damage.calculation import Damage, damage_taken
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.library import DATA
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.reading import normalised
from combat.rulesets.swn.sheet.weapons import Weapon

# As easy to hit as an unarmoured person, and then a larger target that keeps still.
_AC = 9
LARGE_AND_STILL = 4
_SHIP = "hull plate"


class SwnScenery(SceneryRules):
    materials = read_materials(DATA / "scenery.json")

    def sheet(self, strength: Strength, left: int) -> Sheet:
        is_ship = strength.armor >= self.materials[_SHIP].armor
        return Sheet(
            kind="vehicle", hp=left, max_hp=strength.health, ac=_AC, armor=strength.armor, ship_system=is_ship
        )

    def health(self, sheet: Sheet) -> int:
        return sheet.hp


def through_scenery(scene: Scene[Sheet], damage: Damage, rolled: Rolled, unit: Combatant) -> int:
    return 0 if damage.non_lethal else damage_taken(scene, damage, rolled, unit, False, Standing()).amount


def blast_scenery(
    fight: Fight[Sheet], unit: Combatant, area: Area, damage: Damage, rolled: Rolled | None = None
) -> None:
    if exposed(fight, area):
        dealt = rolled or damage.roll(fight, "scenery")
        harm_area(fight, area, unit, lambda each: through_scenery(fight, damage, dealt, each), _working(damage, dealt))


def _working(damage: Damage, rolled: Rolled) -> list[Detail]:
    return [Detail("Damage", f"{damage.whole} = {rolled.total}")]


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
    return [edge for edge in edges if edge and edge.kind != "open_door"]


def pierce(fight: Fight[Sheet], unit: Combatant, edges: list[Edge], damage: Damage) -> None:
    """What a shot goes through takes its damage, whether or not the shot then hits."""
    if pieces := [Piece(edge.at, edge.direction) for edge in edges if strength_of(fight, edge)]:
        rolled, post = damage.roll(fight, "scenery"), fight.post(unit)
        amounts = {
            piece: through_scenery(fight, damage, rolled, stand_in(fight, piece, post)) for piece in pieces
        }
        damage_scenery(fight, amounts, unit, _working(damage, rolled))


def behind(scene: Scene[Sheet], weapon: Weapon, target: Combatant) -> Combatant | None:
    """Whoever stands right behind a wall or door that is being shot, and that does not stop the weapon."""
    piece = piece_called(target.id) if target.is_scenery else None
    edge = scene.board.edge_between(*piece.hexes) if piece and piece.direction is not None else None
    if edge is None or edge.kind == "open_door" or not _is_pierced(scene, edge, weapon):
        return None
    return next((scene.occupant(at) for at in edge.between if at != target.at), None)
