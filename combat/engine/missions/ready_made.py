"""Setting up a sitrep: laid out afresh on the map, or played on the zones that a scenario has."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.gm.units import MAX_UNITS, numbered
from combat.engine.missions.deploying import deploy, is_deployed_by_mission
from combat.engine.missions.entries import place_in
from combat.engine.missions.presence import is_inside, objectives_of
from combat.engine.refusals import Refusal
from combat.engine.state import ENEMIES, PARTY, S, State, Unit, Zone
from combat.hexes.coords import Hex, gap
from combat.missions.definition import Mission, Sitrep, zones_of
from combat.missions.events import ZoneIsEntered
from combat.missions.layout import laid_out, middle_of, outwards
from combat.missions.progress import Progress
from combat.missions.sitreps import OBJECTIVE_UNIT, SITREPS


def with_ids(zones: Sequence[Zone]) -> tuple[Zone, ...]:
    """Each objective and entry zone with an id, so that it can be named."""
    taken = {zone.id for zone in zones}
    named = []
    for zone in zones:
        needs_one = not zone.id and zone.kind != "deployment"
        key = numbered("zone-1", taken, "-") if needs_one else zone.id
        taken.add(key)
        named.append(replace(zone, id=key))
    return tuple(named)


def lay_out(fight: Fight[S], name: Sitrep) -> None:
    sitrep, state = SITREPS[name], fight.state
    if (layout := laid_out(fight.board, sitrep.plan)) is None:
        raise Refusal("no_room", f"The map has too little open ground for {sitrep.title}.")
    undo_layout(fight)
    sides = Counter(unit.side for unit in state.units.values() if unit.side != PARTY)
    foes = ENEMIES if ENEMIES in sides or not sides else sides.most_common(1)[0][0]
    kept = _zones_of_events(state)
    fresh = [
        Zone("objective", hexes, sitrep.label(index, len(layout.zones)))
        for index, hexes in enumerate(layout.zones)
    ]
    goals = with_ids((*kept, *fresh))[len(kept) :]
    zones = (
        *kept,
        *goals,
        *(Zone("deployment", hexes, "", PARTY) for hexes in layout.players),
        *(Zone("deployment", hexes, "", foes) for hexes in layout.enemies),
        *(
            Zone("entry", hexes, f"Entry {n}", foes, f"entry-{n}")
            for n, hexes in enumerate(layout.entries, 1)
        ),
    )
    mission = replace(sitrep.on([zone.id for zone in goals]), reserves=sitrep.reserves, deploys=True)
    if layout.cover:
        cover = {at: replace(fight.board.cells[at], terrain="barricade") for at in layout.cover}
        fight.change(board=fight.board.with_cells({**fight.board.cells, **cover}))
    fight.change(
        zones=zones,
        mission=mission,
        progress=Progress(),
        settings=replace(state.settings, round_limit=sitrep.rounds),
        units=dict(fight.state.units),
    )
    start = (layout.prize,) if layout.prize else layout.players[0]
    # The enemy goes first, to clear the players' ground. The objective gets the middle of it.
    deploy(fight, [unit.id for unit in fight.state.units.values() if unit.side != PARTY])
    if mission.followers:
        _place_objective(fight, start)
    deploy(fight, [unit.id for unit in fight.state.units.values() if unit.side == PARTY])


def _zones_of_events(state: State[S]) -> list[Zone]:
    """Those that are there only to set an event off, which a new layout has no reason to take away."""
    named = {each.when.zone for each in state.events if isinstance(each.when, ZoneIsEntered)}
    named.difference_update(key for each in objectives_of(state) for key in zones_of(each))
    return [zone for zone in state.zones if zone.kind == "objective" and zone.id in named]


def play_on_own_zones(fight: Fight[S], name: Sitrep) -> None:
    """No unit is moved or held back. What Escort and Extraction lack, an objective or an exit, is added."""
    sitrep, state = SITREPS[name], fight.state
    zones = with_ids(state.zones)
    goals = [zone for zone in zones if zone.kind == "objective"]
    if not goals:
        raise Refusal(
            "unplayable", f'{sitrep.title} is played on zones of the kind "objective", and there are none.'
        )
    if not all(fight.board.cells.keys() & zone.hexes for zone in goals):
        raise Refusal("unplayable", f"{sitrep.title} cannot be played on a zone that has no hex on the map.")
    fight.change(zones=zones)
    if sitrep.on(()).followers:
        goals = _exits(fight, name, goals)
    labels = {zone.id: zone.label or sitrep.label(index, len(goals)) for index, zone in enumerate(goals)}
    fight.change(
        zones=tuple(replace(zone, label=labels.get(zone.id, zone.label)) for zone in fight.state.zones),
        mission=replace(sitrep.on([*labels]), reserves=replace(sitrep.reserves, held="none")),
        settings=replace(state.settings, round_limit=state.settings.round_limit or sitrep.rounds),
        units=dict(fight.state.units),
    )


def _exits(fight: Fight[S], name: Sitrep, goals: list[Zone]) -> list[Zone]:
    """In Extraction the objective lies in the zone that is furthest from the players, and they leave by another."""
    party = [unit for unit in fight.units if unit.side == PARTY and unit.id != OBJECTIVE_UNIT]
    home = [at for z in fight.state.zones if z.kind == "deployment" and z.side == PARTY for at in z.hexes]
    start = [at for unit in party for at in fight.hexes(unit)] or home
    if not start:
        raise Refusal("unplayable", f'{SITREPS[name].title} needs a unit on the side "{PARTY}".')
    given = fight.state.units.get(OBJECTIVE_UNIT)
    if name == "escort":
        if given is None:
            away = [at for zone in goals for at in zone.hexes]
            beside = [at for at, steps in _within(fight, start[:1], 1) if steps and not fight.occupant(at)]
            _place_objective(fight, (max(beside or start, key=lambda at: gap([at], away)),))
        return goals
    away_from_party = [zone for zone in goals if gap(start, zone.hexes) > 0]
    if given is not None:
        exits = [
            z for z in goals if z not in away_from_party or not is_inside(fight, given, frozenset(z.hexes))
        ]
    elif away_from_party:
        furthest = max(away_from_party, key=lambda zone: gap(start, zone.hexes))
        _place_objective(fight, furthest.hexes)
        exits = [zone for zone in goals if zone is not furthest]
    else:
        _place_objective(fight, (_within(fight, start, 2 * SITREPS[name].plan.radius - 4)[-1][0],))
        exits = goals
    if not exits:
        hexes = tuple(home) or tuple(at for at, _ in _within(fight, start, 1))
        fight.change(zones=with_ids((*fight.state.zones, Zone("objective", hexes))))
    return exits or [fight.state.zones[-1]]


def _within(fight: Fight[S], starts: Sequence[Hex], most: int) -> list[tuple[Hex, int]]:
    found = []
    for at, steps in outwards(fight.board, starts):
        if steps > most:
            break
        found.append((at, steps))
    return found


def _place_objective(fight: Fight[S], hexes: tuple[Hex, ...]) -> None:
    unit = fight.state.units.get(OBJECTIVE_UNIT)
    if unit is None and len(fight.state.units) >= MAX_UNITS:
        raise Refusal("too_many", f"A fight holds at most {MAX_UNITS} units, and the objective is one more.")
    unit = unit or Unit(
        id=OBJECTIVE_UNIT,
        name="Objective",
        side=PARTY,
        at=middle_of(hexes),
        sheet=fight.ruleset.read_sheet(fight.ruleset._missions.objective_sheet()),
        orders="never",
    )
    unit = replace(unit, at=place_in(fight, unit, hexes))
    if not fight.fits(unit):
        raise Refusal("no_room", "The map has no room for the objective.")
    fight.put(unit)


def recall_reserves(fight: Fight[S], mission: Mission) -> None:
    """Put back on the map those whom the mission has held back."""
    for unit in fight.state.units.values() if mission.reserves.held != "none" else ():
        if unit.arrives and unit.side != PARTY and is_deployed_by_mission(fight, unit):
            fight.update(unit, hidden=False, arrives=None, at=fight.free_hex_near(unit))


def undo_layout(fight: Fight[S]) -> None:
    """Take away a sitrep's objective, and recall its reserves."""
    if mission := fight.state.mission:
        recall_reserves(fight, mission)
        unit = fight.state.units.get(OBJECTIVE_UNIT)
        if unit and unit.id in mission.followers and not unit.source:
            fight.remove(unit)
