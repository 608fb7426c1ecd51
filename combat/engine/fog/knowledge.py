"""What a side sees, and the fight as it believes it to be."""

from collections.abc import Iterable
from itertools import compress

from msgspec.structs import replace

from combat.engine.fog.known_board import known_board
from combat.engine.fog.light import light_seen
from combat.engine.fog.secret_scenery import without_secrets
from combat.engine.fog.watching import Watchers, ground_seen, hides_the_unlit, posts_seen, watchers_of
from combat.engine.handling.props import known_items
from combat.engine.missions.secrecy import known_mission
from combat.engine.scene import Scene, is_idle, remember_with_layout, units_aboard
from combat.engine.state import Memory, S, State, Unit
from combat.hexes.region import Region
from combat.hexes.sight import Post, field_of_view


def visible(scene: Scene[S], side: str) -> Region | None:
    """The hexes that a side sees now; None when it sees them all."""
    state = scene.state
    if state.settings.fog == "off" or side not in state.settings.seated:
        return None
    if state.settings.fog == "painted":
        return state.memories.get(side, Memory()).explored
    return remember_with_layout(scene, ("visible", side), lambda: ground_seen(scene, _watchers(scene, side)))


def visible_if_lit(scene: Scene[S], side: str) -> Region | None:
    """Where the side would see someone who carries a light."""
    region = visible(scene, side)
    if region is None or not hides_the_unlit(scene):
        return region
    return field_of_view(scene.board, _watchers(scene, side).lit)


def seen_units(scene: Scene[S], side: str, units: Iterable[Unit[S]] | None = None) -> frozenset[str]:
    """Which of `units`, or of all, the side knows to be where they are."""
    if units is None:
        return scene.state.remember(
            ("seen", side), lambda: seen_units(scene, side, scene.state.units.values())
        )
    region = visible(scene, side)
    by_sight = scene.state.settings.fog == "sight"

    tracked = scene.ruleset._abilities.tracked(scene, side) if scene.state.lasting else ()
    seen: list[str] = []
    doubtful: dict[str, Post] = {}
    for unit in (unit for unit in units if not is_secret_from(side, unit)):
        if (
            unit.side == side
            or (region is None and not by_sight)
            or unit.id in tracked
            or (unit.is_scenery and side in unit.scanned_by)
        ):
            seen.append(unit.id)
            continue
        post = scene.post(unit)
        if region is not None and any(at in region for at in post.hexes):
            seen.append(unit.id)
        elif by_sight and (region is None or len(post.hexes) > 1 or post.height + unit.altitude > 1):
            # Something large or flying can show above ground that is out of sight.
            doubtful[unit.id] = post
    if doubtful:
        seen += compress(doubtful, posts_seen(scene, _watchers(scene, side), doubtful.values()))
    return frozenset(seen)


def is_secret_from(side: str, unit: Unit[S]) -> bool:
    """Whatever the fog: the GM has hidden it, or it is aboard another side's machine."""
    return unit.hidden or (unit.aboard is not None and unit.side != side)


def knows_sheet(side: str, unit: Unit[S]) -> bool:
    return unit.side == side or side in unit.scanned_by


def rough_health(health: float) -> float:
    """In eighths, so that one known hit does not give away the maximum. Hurt and alive both still show."""
    return health if health in (0, 1) else min(7, max(1, round(health * 8))) / 8


def knows_defences(state: State[S], side: str, unit: Unit[S]) -> bool:
    return state.settings.show_defences or knows_sheet(side, unit)


def known_state(scene: Scene[S], side: str) -> State[S]:
    """The state without the units, things and ground that the side has not seen."""
    state = scene.state

    def strip() -> State[S]:
        seen, region = seen_units(scene, side), visible(scene, side)
        memory, abilities = state.memories.get(side, Memory()), scene.ruleset._abilities
        unseen = (state.units[key] for key in units_aboard(scene) if key not in seen)
        board = state.board if region is None else known_board(state.board, side, memory)
        on_map = (state.units[key] for key in seen if state.units[key].aboard is None)
        return replace(
            state,
            unseen_pilots=state.unseen_pilots
            | {pilot.aboard: pilot for pilot in unseen if pilot.aboard and pilot.aboard in seen},
            board=without_secrets(board) if side in state.settings.seated else board,
            units={unit_id: unit for unit_id, unit in state.units.items() if unit_id in seen},
            seen_light=None
            if state.board.lighting == "lit"
            else light_seen(scene, region, [scene.post(unit) for unit in on_map]),
            items=known_items(state, side, seen, region),
            lasting=abilities.known_lasting(scene, side, seen, region),
            known_by=side if abilities.has_secrets(scene) else None,
            stack=(),
            events=(),
            event_statuses={},
            **known_mission(state, side),
        )

    return state.remember(("known", side), strip)


def with_secret_abilities(known: State[S]) -> State[S]:
    """The GM, acting for a side, still knows every ability."""
    return known.remember("all abilities", lambda: replace(known, known_by=None)) if known.known_by else known


def _watchers(scene: Scene[S], side: str) -> Watchers:
    def find() -> Watchers:
        units = scene.state.units.values()
        own = [unit for unit in units if unit.side == side and not unit.hidden and unit.aboard is None]
        # A side that is wholly down still gets to see how it ends.
        watching = [unit for unit in own if not (scene.defeated(unit) or is_idle(scene, unit))] or own
        return watchers_of(scene, watching)

    return remember_with_layout(scene, ("watchers", side), find)
