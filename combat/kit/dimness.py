"""The house rule that makes a target harder to shoot when no light falls on it."""

from msgspec import Meta

from combat.engine.checks import Modifier
from combat.engine.fog.light import lit_hexes
from combat.engine.scene import Scene
from combat.engine.senses import dark_sight
from combat.engine.state import S, Unit
from combat.hexes.coords import gap

DIMNESS = Meta(
    title="Shooting into dimness",
    description="On a dim or dark map, at an unlit target that is not adjacent or within dark sight.",
)


def into_dimness(scene: Scene[S], attacker: Unit[S], target: Unit[S], value: int) -> Modifier | None:
    if scene.board.lighting == "lit" or not value:
        return None
    distance = gap(scene.hexes(attacker), scene.hexes(target))
    if distance <= 1 or lit_hexes(scene, scene.post(target)):
        return None
    label = "Target in dim light" if scene.board.lighting == "dim" else "Target in darkness"
    if distance <= dark_sight(attacker):
        return Modifier("dimness", f"{label}: no effect within dark sight", 0)
    return Modifier("dimness", label, value)
