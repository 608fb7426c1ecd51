"""An escorted unit follows the standard move of whoever starts a turn beside it, unless both sides touch it."""

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.hazards import is_in_hazard
from combat.engine.missions.presence import is_contested, touching
from combat.engine.missions.tracking import change_progress
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex, gap


def followers_beside(scene: Scene[S], leader: Unit[S]) -> list[Unit[S]]:
    mission, units = scene.state.mission, scene.state.units
    followers = (units[key] for key in sorted(mission.followers if mission else ()) if key in units)
    return [
        unit
        for unit in followers
        if scene.in_play(unit) and any(other.id == leader.id for other in touching(scene, unit))
    ]


def begin_turn(fight: Fight[S], unit: Unit[S]) -> None:
    waiting = {key: led for key, led in fight.state.progress.led.items() if key in fight.state.turn.suspended}
    beside = tuple(each.id for each in followers_beside(fight, unit))
    change_progress(fight, led=waiting | ({unit.id: beside} if beside else {}))


def led_by(scene: Scene[S], leader: Unit[S]) -> list[Unit[S]]:
    """Who would follow the leader's next step. Free play has no turns, so being beside it is enough."""
    led = scene.state.progress.led.get(leader.id, ()) if scene.is_active(leader) else ()
    if not (led or scene.free_play):
        return []
    beside = followers_beside(scene, leader)
    return [unit for unit in beside if (scene.free_play or unit.id in led) and not is_contested(scene, unit)]


def follow(fight: Fight[S], follower: Unit[S], leader: Unit[S], start: Hex) -> Hex:
    """Take one step to stay beside a leader who has just left `start`: the same way if it can, or else round.

    It enters a hazard only if there is no other way.
    """
    same_way = Hex(follower.at.q + leader.at.q - start.q, follower.at.r + leader.at.r - start.r)
    ways = (same_way, follower.at, *sorted(follower.at.neighbours(), key=start.distance))
    for at in sorted(ways, key=lambda at: is_in_hazard(fight, follower, at)):
        is_clear = _can_step(fight, follower, at) and gap(fight.hexes(follower, at), fight.hexes(leader)) == 1
        if is_clear and any(other.id == leader.id for other in touching(fight, replace(follower, at=at))):
            return fight.update(follower, at=at).at
    return follower.at


def _can_step(scene: Scene[S], unit: Unit[S], at: Hex) -> bool:
    crossings = zip(scene.hexes(unit), scene.hexes(unit, at), strict=True)
    return scene.fits(unit, at) and scene.board.closed.isdisjoint(crossings)
