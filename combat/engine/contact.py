"""Contact wakes a dormant group: one of it sees an enemy, is seen by one, or is attacked or harmed."""

from collections.abc import Iterator, Sequence
from itertools import compress

from combat.engine import groups
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import seen_units
from combat.engine.fog.watching import hides_the_unlit, posts_seen, watchers_of
from combat.engine.scene import Scene, is_idle, outermost, remember_with_layout
from combat.engine.senses import shining
from combat.engine.state import S, Unit


def wake_on_contact(fight: Fight[S]) -> None:
    if fight.state.phase == "setup":
        return
    wake_the_attacked(fight)
    # A group that wakes may itself be in sight of a third side's.
    while wake_groups_of(fight, _newly_in_sight(fight)):
        pass


def wake_the_attacked(fight: Fight[S]) -> None:
    """Whoever this command has attacked, harmed or disturbed so far wakes their group, even by falling."""
    keys = [key for entry in fight.entries if entry.attack or entry.harm for key in entry.places]
    keys += fight.disturbed
    units = (outermost(fight, fight.unit(key)) for key in keys if key in fight.state.units)
    wake_groups_of(fight, [unit for unit in units if unit.dormant and not unit.hidden])


def newly_met(fight: Fight[S], walker: Unit[S], opened_door: bool) -> list[Unit[S]]:
    """The dormant units that one step of a walk has brought into contact."""
    if fight.state.phase == "setup" or not any(unit.dormant for unit in fight.state.units.values()):
        return []
    # A light or an opened door can bring others into contact too.
    return _newly_in_sight(fight, None if opened_door or shining(walker) or walker.dormant else walker)


def woken_in_view(scene: Scene[S], side: str) -> frozenset[str]:
    """The ids of the enemies who have woken during this action, and whom the side sees."""
    woken = [unit for key in scene.state.woken if (unit := scene.state.units.get(key)) and unit.side != side]
    return seen_units(scene, side, woken) if woken else frozenset()


def in_sight_of_enemies(scene: Scene[S], units: Sequence[Unit[S]], only: Unit[S] | None = None) -> list[str]:
    """The ids of those that see, or are seen by, an enemy who is in the fight, or `only` that one."""
    awake = [unit for unit in ([only] if only else scene.units) if scene.in_play(unit) and not unit.dormant]
    found: set[str] = set()
    for side in {unit.side for unit in units}:
        own = [unit for unit in units if unit.side == side]
        enemies = [unit for unit in awake if unit.side != side and not is_idle(scene, unit)]
        active = [unit for unit in enemies if not scene.body(unit).inert]
        # Players see through their equipment too, but a crate or a barrier alarms nobody.
        watching = [
            unit for unit in enemies if not scene.body(unit).inert or unit.side in scene.state.settings.seated
        ]
        found.update(unit.id for unit in compress(own, _spotted(scene, watching, own)))
        guards = [unit for unit in own if unit.id not in found]
        guards = [unit for unit in guards if not (scene.body(unit).inert or is_idle(scene, unit))]
        if seen := list(compress(active, _spotted(scene, guards, active))):
            found.update(guard.id for guard in guards if any(_spotted(scene, [guard], seen)))
    return [unit.id for unit in units if unit.id in found]


def _newly_in_sight(fight: Fight[S], only: Unit[S] | None = None) -> list[Unit[S]]:
    """One that the GM has put to sleep in full view stays so, until its group has been out of sight."""
    if not (dormant := groups.dormant_units(fight)):
        return []
    kept = fight.state.kept_dormant
    if only:
        keys = in_sight_of_enemies(fight, dormant, only)
    else:
        keys = remember_with_layout(
            fight, ("in contact", hides_the_unlit(fight)), lambda: in_sight_of_enemies(fight, dormant)
        )
        if kept:
            watched = {unit.id for key in keys for unit in groups.group_of(fight, fight.unit(key))}
            fight.change(kept_dormant=tuple(key for key in kept if key in watched))
    return [fight.unit(key) for key in keys if key not in kept]


def wake_groups_of(fight: Fight[S], units: Sequence[Unit[S]]) -> list[Unit[S]]:
    woken = [
        member
        for group in groups.by_group(units)
        for member in groups.group_of(fight, group[0])
        if member.dormant
    ]
    if woken:
        groups.wake_units(fight, woken)
    return woken


def _spotted(scene: Scene[S], units: Sequence[Unit[S]], targets: Sequence[Unit[S]]) -> Iterator[bool]:
    return posts_seen(scene, watchers_of(scene, units), map(scene.post, targets))
