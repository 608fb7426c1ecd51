"""Coming back to the field, or becoming solid again, where someone else now stands."""

from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.nearby import rings
from combat.rulesets.lancer.conditions import takes_room
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def _is_free(scene: Scene[Sheet], unit: Combatant, at: Hex) -> bool:
    """Two units are on one hex for now, so the map's index of who stands where cannot say."""
    hexes = scene.hexes(unit, at)
    others = (each for each in scene.units if each.id != unit.id and scene.body(each).solid)
    return scene.has_room_for(hexes) and all(set(hexes).isdisjoint(scene.hexes(each)) for each in others)


def nearest_room(scene: Scene[Sheet], unit: Combatant) -> list[Hex]:
    for ring in rings(scene.board, unit.at):
        if free := [at for at in ring if _is_free(scene, unit, at)]:
            return free
    return [unit.at]


class Reappear(Step[Sheet], frozen=True, tag="reappear"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if takes_room(unit) and (room := nearest_room(fight, unit)) != [unit.at]:
            choices = [Choice(f"{at.q},{at.r}", "", at=at) for at in room]
            fight.ask(self, unit, unit, "'s place is taken. Where does it reappear?", choices=choices)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        unit = fight.unit(self.unit)
        for at in nearest_room(fight, unit):
            if choice == f"{at.q},{at.r}":
                fight.tell(fight.update(unit, at=at), " reappears.", tone="info")


def reappear(fight: Fight[Sheet], unit: Combatant) -> None:
    if fight.state.prompt is None:
        fight.then(Reappear(unit=unit.id))
    elif takes_room(unit):
        fight.update(unit, at=nearest_room(fight, unit)[0])
