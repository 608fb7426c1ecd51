"""What lasting areas make of the ground for one unit."""

from typing import Any

from combat.abilities.queries.holding import is_related
from combat.abilities.queries.sites import is_working, sites
from combat.abilities.queries.testing import holds
from combat.abilities.records import Context
from combat.engine.ground import OPEN_GROUND, Ground
from combat.engine.scene import Scene
from combat.engine.state import Unit


def ground_for(scene: Scene[Any], unit: Unit[Any]) -> Ground:
    if not (marked := [each for each in sites(scene) if each.ground != "open" or each.edge == "sealed"]):
        return OPEN_GROUND

    def work_out() -> Ground:
        ground = Ground(set(), {}, set(), [])
        for site in marked:
            context = Context(site.holder, site.side, site.name, unit.id, targets=(unit.id,))
            if not is_working(scene, site):
                continue
            if site.edge == "sealed":
                ground.sealed.append((site.name, frozenset(site.hexes)))
            if (
                (site.height is not None and unit.altitude > site.height)
                or not is_related(site.affects, site.holder, site.side, unit)
                or (unit.id in scene.state.units and not holds(scene, context, site.where))
            ):
                continue
            if site.ground == "difficult":
                ground.difficult.update(site.hexes)
            elif site.ground != "open":
                ground.no_stopping.update(site.hexes)
            if site.ground == "barrier":
                ground.barriers.update(dict.fromkeys(site.hexes, site.name))
        return ground

    return scene.state.remember(("ground", unit.id, unit.altitude), work_out)
