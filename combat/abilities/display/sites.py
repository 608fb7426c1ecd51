"""Areas, traps and the reach of deployed units, as they are drawn."""

from collections.abc import Callable, Iterator
from typing import Any

from combat.abilities.queries.holding import scope_of
from combat.abilities.queries.sites import hexes_of, is_working, sites
from combat.abilities.records import Lasting
from combat.abilities.rules import rules_of
from combat.engine.display import Overlay, Tone
from combat.engine.scene import Scene
from combat.engine.state import Timer
from combat.hexes.patterns import burst

# A wider reach, such as a turret's, would cover the map.
_WIDEST_DRAWN = 4


def site_overlays(scene: Scene[Any], ending: Callable[[Timer | None], str]) -> Iterator[Overlay]:
    for site in sites(scene):
        if site.anchor and not is_working(scene, site):
            continue
        reach = _reach(scene, site)
        if site.goes_off:
            state = "Arms as this turn ends" if site.waits else "Armed"
            known = " It has been found." * bool(site.found_by)
            yield from [Overlay(reach, "danger", "hatch")] if reach else ()
            yield Overlay(site.hexes, "danger", "fill", f"{site.name}. {state}.{known}", site.name)
        elif site.hexes:
            is_solid = site.ground in ("barrier", "no_stopping") or site.edge in ("opaque", "sealed")
            label = f"{site.name}. {ending(site.timer)}."
            yield Overlay(site.hexes, _tone(site), "fill" if is_solid else "hatch", label, site.name)
            yield from [Overlay(site.hexes, _tone(site), "hatch")] if site.ground == "barrier" else ()
        elif reach:
            yield Overlay(reach, "warn", "fill", site.name)


def _tone(site: Lasting) -> Tone:
    """What only shelters or bars the way differs from what acts on those inside."""
    acts = any(scope_of(each)[0] in ("entered", "turn_start", "turn_end") for each in site.abilities)
    return "warn" if acts or site.ground == "difficult" else "info"


def _reach(scene: Scene[Any], site: Lasting) -> tuple[Any, ...]:
    reaches = (
        rules_of(scene).hexes(scene, within)
        for _, whom, within in map(scope_of, site.abilities)
        if within and whom != "me"
    )
    size = max((each for each in reaches if each <= _WIDEST_DRAWN), default=0)
    return tuple(at for at in burst(hexes_of(scene, site), size) if at in scene.board.cells) if size else ()
