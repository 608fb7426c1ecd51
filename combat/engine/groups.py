"""Groups of units, and their waking. A dormant unit is on the map but not in the fight."""

from collections.abc import Iterable

from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, outermost, pilot_of, remember_with_layout
from combat.engine.state import S, Unit


def members(scene: Scene[S], group: str) -> list[Unit[S]]:
    return [unit for unit in scene.state.units.values() if group and unit.group == group]


def group_of(scene: Scene[S], unit: Unit[S]) -> list[Unit[S]]:
    """A unit with no group is alone."""
    return members(scene, unit.group) or [unit]


def dormant_units(scene: Scene[S]) -> list[Unit[S]]:
    """Those in play."""
    keys = remember_with_layout(scene, "dormant", lambda: [unit.id for unit in scene.units if unit.dormant])
    return [scene.unit(key) for key in keys]


def require_awake(scene: Scene[S], unit: Unit[S]) -> None:
    """The GM can still override this."""
    if unit.dormant and unit.id != scene.unrationed:
        raise Refusal("dormant", f"{unit.name} is dormant, and does nothing until it wakes.")


def by_group(units: Iterable[Unit[S]]) -> list[list[Unit[S]]]:
    groups: dict[tuple[str, str], list[Unit[S]]] = {}
    for unit in units:
        groups.setdefault((unit.group, "" if unit.group else unit.id), []).append(unit)
    return list(groups.values())


def wake(fight: Fight[S], group: str) -> None:
    """Wake whoever of the group is dormant. It queues nothing, so it is safe while a prompt is open."""
    wake_units(fight, members(fight, group))


def wake_units(fight: Fight[S], units: Iterable[Unit[S]]) -> None:
    """They join the fight before the next turn begins, or else once the command's steps are done."""
    woken = set_dormant(fight, units, False)
    if fight.state.phase == "setup":
        return
    fight.irreversible |= bool(woken)
    for unit in woken:
        if fight.in_play(unit):
            fight.tell(unit, " joins the fight.", tone="warn")
    fight.change(woken=(*fight.state.woken, *(unit.id for unit in woken)))


def set_dormant(fight: Fight[S], units: Iterable[Unit[S]], dormant: bool) -> list[Unit[S]]:
    """Returns those that changed. A machine and its pilot change together."""
    on_map = [outermost(fight, fight.unit(unit.id)) for unit in units]
    pilots = filter(None, (pilot_of(fight, unit) for unit in on_map))
    keys = dict.fromkeys(unit.id for unit in (*on_map, *pilots) if unit.dormant != dormant)
    changed = [fight.update(fight.unit(key), dormant=dormant) for key in keys]
    fight.change(kept_dormant=tuple(key for key in fight.state.kept_dormant if key not in keys))
    return changed


def take_in_woken(fight: Fight[S]) -> None:
    """Let the game and the abilities hear of each group that has woken. This may queue steps."""
    woken = [unit for key in fight.state.woken if (unit := fight.state.units.get(key)) and not unit.dormant]
    fight.change(woken=())
    for group in by_group(unit for unit in woken if unit.aboard is None):
        # Those who wake as the fight starts are in it from the start, with everyone else.
        if fight.state.phase == "running" and fight.round:
            standing = [unit for unit in group if fight.in_play(unit)]
            fight.ruleset._join_fight(fight, standing)
            fight.ruleset._abilities.join_fight(fight, standing)
        if group[0].group:
            fight.ruleset._abilities.happened(fight, "woke", fight.unit(group[0].id), group[0].group)
