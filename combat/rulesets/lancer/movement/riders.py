"""A pilot who jockeys a mech shares its space and goes where it goes."""

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.rulesets.lancer.movement.returning import nearest_room
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def riders_of(scene: Scene[Sheet], mech: Combatant) -> list[Combatant]:
    return [each for each in scene.units if each.sheet.riding == mech.id]


def get_off(fight: Fight[Sheet], rider: Combatant) -> None:
    """It lands in the nearest free hex, and falls from the mech's altitude as its turn begins."""
    rider = fight.write(rider, riding=None)
    fight.tell(fight.update(rider, at=nearest_room(fight, rider)[0]), " is no longer riding.")


def carry_riders(fight: Fight[Sheet], mover: Combatant | None = None) -> None:
    """A rider who is the `mover` has left its mech."""
    for rider in (each for each in fight.units if each.sheet.riding):
        mech = fight.state.units.get(rider.sheet.riding or "")
        if mech is None or not fight.in_play(mech) or (mover and mover.id == rider.id):
            get_off(fight, rider)
        elif (rider.at, rider.altitude) != (mech.at, mech.altitude):
            fight.update(rider, at=mech.at, altitude=mech.altitude)
