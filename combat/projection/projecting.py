"""Build an audience's view, field by field, from what it knows."""

from typing import Any, Literal, NamedTuple

import msgspec

from combat.engine import turns
from combat.engine.acting import players_have_hand_tools
from combat.engine.display import Badge, Card, capitalised
from combat.engine.fog.knowledge import known_state, knows_defences, knows_sheet, rough_health, visible
from combat.engine.fog.secret_scenery import without_locks
from combat.engine.missions.event_problems import event_problems
from combat.engine.missions.events import shown_handouts
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene, is_idle, lacks_pilot, outermost, pilot_of, units_aboard
from combat.engine.state import PARTY, Memory, Request, S, State, Unit, Zone
from combat.hexes.board import Board
from combat.projection.audiences import Audience
from combat.projection.groups import groups_view
from combat.projection.light import light_badges, light_view
from combat.projection.looks import look_of
from combat.projection.missions import gm_mission_view, mission_view
from combat.projection.props import item_view, with_carried_props
from combat.projection.views import (
    EventView,
    FogView,
    GmView,
    PromptView,
    RequestView,
    Slot,
    TurnView,
    UndoView,
    UnitSecrets,
    UnitView,
    View,
)


def known_scene(truth: Scene[S], audience: Audience) -> Scene[S]:
    if audience.side not in truth.state.settings.seated:
        # Fog and the log's witnesses are kept for seated sides alone; any other would be shown everything.
        raise ValueError(f'The side "{audience.side}" has no seat in this fight.')
    if audience.kind == "lifted":
        return Scene(truth.ruleset, _without_fog(truth))
    return truth if audience.is_gm else Scene(truth.ruleset, known_state(truth, audience.side))


def _without_fog(truth: Scene[S]) -> State[S]:
    """What the party would know if there were no fog."""
    state = truth.state

    def lift() -> State[S]:
        settings = msgspec.structs.replace(state.settings, fog="off")
        clear = msgspec.structs.replace(state, settings=settings, memories={})
        return known_state(Scene(truth.ruleset, clear), PARTY)

    return state.remember("without fog", lift)


class _Shown(NamedTuple):
    inputs: object
    ground: object
    view: UnitView


class ViewCache:
    """One audience's last view, so that a frame costs little for the units that have not changed, and chat nothing."""

    def __init__(self) -> None:
        self.last: tuple[State[Any], View] | None = None
        self._shared: object = None
        self._board: Board | None = None
        self._shown: dict[str, _Shown] = {}

    def of(self, scene: Scene[S], audience: Audience) -> dict[str, UnitView]:
        state, ruleset = scene.state, scene.ruleset
        shared = (
            state.phase,
            state.turn.mode,
            scene.round,
            state.settings,
            state.house_rules,
            state.board.lighting,
        )
        earlier = self._shown if shared == self._shared else {}
        shown = {}
        for unit in (each for each in state.units.values() if not each.is_scenery):
            partner = pilot_of(scene, unit) or outermost(scene, unit)
            inputs = unit, partner, ruleset.situation(scene, unit), ruleset._abilities.situation(scene, unit)
            last = earlier.get(unit.id)
            last = last if last and last.inputs == inputs else None
            ground = last.ground if last and state.board is self._board else ruleset._ground(scene, unit)
            is_same = last is not None and (last.ground is ground or last.ground == ground)
            shown[unit.id] = _Shown(
                inputs, ground, last.view if last and is_same else _unit(scene, unit, audience)
            )
        self._shared, self._board, self._shown = shared, state.board, shown
        return {unit_id: each.view for unit_id, each in shown.items()}


def view_for(
    ruleset: Ruleset[S], state: State[S], audience: Audience, cache: ViewCache | None = None
) -> View:
    """`cache` only saves work. Keep one for each audience."""
    cache = cache or ViewCache()
    if cache.last is None or cache.last[0] is not state:
        cache.last = state, _view(Scene(ruleset, state), audience, cache)
    return cache.last[1]


def _view(truth: Scene[S], audience: Audience, cache: ViewCache) -> View:
    scene = known_scene(truth, audience)
    known = scene.state
    units = with_carried_props(scene, cache.of(scene, audience))
    pilots = {key: units.pop(key) for key in units_aboard(scene)}
    in_sight = None if audience.kind == "lifted" else visible(truth, audience.side)
    return View(
        name=known.name,
        game=truth.ruleset.title,
        board=known.board if audience.is_gm else without_locks(known.board),
        fog=FogView(
            known.settings.fog,
            in_sight,
            light_view(truth, scene, None if audience.is_gm else in_sight),
            audience.is_gm,
        ),
        units=units,
        pilots=pilots,
        ghosts={} if audience.is_gm else known.memories.get(audience.side, Memory()).ghosts,
        items=tuple(item_view(scene, item, audience) for item in known.items),
        zones=tuple(zone for zone in known.zones if _shows(zone, known, audience)),
        areas=truth.ruleset._abilities.areas(scene),
        turn=_turn(scene, audience),
        prompt=_prompt(truth, known, audience),
        hand_tools=audience.is_gm or (audience.kind == "side" and players_have_hand_tools(truth)),
        requests=tuple(_request(each, known) for each in known.requests if audience.owns(each.side)),
        undo=_undo(known, audience),
        redo=_redo(known, audience),
        gm=_gm(truth) if audience.is_gm else None,
        handouts=tuple(shown_handouts(truth.state)),
        mission=mission_view(truth, scene, audience),
    )


def _gm(truth: Scene[S]) -> GmView:
    state = truth.state
    return GmView(
        state.settings,
        msgspec.to_builtins(state.house_rules),
        turns.reason_to_end(truth),
        state.piloting,
        groups_view(truth),
        mission=gm_mission_view(truth),
        events=_events(truth),
    )


def _events(truth: Scene[S]) -> tuple[EventView, ...]:
    return tuple(
        EventView(
            event,
            truth.state.event_statuses.get(event.id) == "done",
            tuple(cause for _, cause in event_problems(truth, event)),
        )
        for event in truth.state.events
    )


def _unit(scene: Scene[S], unit: Unit[S], audience: Audience) -> UnitView:
    body = scene.ruleset.body(unit)
    description = scene.ruleset.describe(unit, scene)
    own = audience.owns(unit.side)
    reads_sheet = own or (audience.kind == "side" and knows_sheet(audience.side, unit))
    pilot = pilot_of(scene, unit)
    pilot = pilot if pilot and pilot.id in scene.state.units else None
    card = description.private if reads_sheet else description.public
    if badges := tuple(light_badges(scene, unit, reads_sheet)):
        card = msgspec.structs.replace(card, badges=(*card.badges, *badges))
    health = description.health if reads_sheet else rough_health(description.health)
    return UnitView(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        controller=unit.controller,
        at=outermost(scene, unit).at,
        hexes=() if unit.aboard else scene.hexes(unit),
        facing=unit.facing if body.faces else None,
        altitude=unit.altitude,
        look=look_of(scene, unit, health, audience.is_gm),
        picture=unit.picture,
        health=health,
        defeated=body.defeated,
        card=_with_crew(scene, unit, pilot, card),
        auras=() if unit.aboard or unit.dormant else description.auras,
        orders=unit.orders if own else None,
        ability_orders=scene.ruleset._abilities.controls.orders(scene, unit) if own else (),
        readied=unit.readied if own else None,
        secrets=_secrets(scene, unit) if audience.is_gm else None,
        pilot=pilot.id if pilot else None,
        aboard=unit.aboard,
    )


def _with_crew(scene: Scene[S], unit: Unit[S], known_pilot: Unit[S] | None, card: Card) -> Card:
    if known_pilot and scene.defeated(known_pilot):
        badge = Badge(
            f"{known_pilot.name} is down", "person", "danger", "The machine does nothing meanwhile."
        )
    elif known_pilot:
        badge = Badge(f"{known_pilot.name} aboard", "person", "good", "It rolls with its pilot's skills.")
    elif lacks_pilot(scene, unit) and not scene.defeated(unit):
        badge = Badge("No pilot", "wait", "neutral", "It does nothing without one.")
    else:
        return card
    return msgspec.structs.replace(card, badges=(badge, *card.badges))


def _secrets(scene: Scene[S], unit: Unit[S]) -> UnitSecrets:
    crew = _crew_role(scene, unit)
    return UnitSecrets(
        unit.hidden,
        unit.arrives,
        unit.secret_name,
        unit.notes,
        unit.group,
        unit.sight_range,
        unit.light,
        unit.dark_sight,
        crew,
        dormant=unit.dormant,
    )


def _crew_role(scene: Scene[S], unit: Unit[S]) -> Literal["pilot", "machine", "crewed"] | None:
    rules = scene.ruleset._crew
    if rules.needs_pilot(unit.sheet) and not rules.is_wreck(unit.sheet):
        return "crewed" if pilot_of(scene, unit) else "machine"
    if rules.can_pilot(unit.sheet):
        return "pilot"
    return None if scene.state.draft else rules.built_in_role(unit)


def _shows(zone: Zone, state: State[S], audience: Audience) -> bool:
    if zone.kind == "deployment":
        return state.phase == "setup" and (audience.is_gm or zone.side == audience.side)
    return zone.kind == "objective" or audience.is_gm


def _turn(scene: Scene[S], audience: Audience) -> TurnView:
    state, turn = scene.state, scene.state.turn
    active = state.units.get(turn.active or "")
    return TurnView(
        phase=state.phase,
        paused=state.paused,
        free=scene.free_play,
        round=turn.round,
        round_limit=state.settings.round_limit,
        active=active.id if active else None,
        # The name of a side is as secret as its units are.
        choosing=turn.choosing if any(unit.side == turn.choosing for unit in state.units.values()) else None,
        slots=tuple(
            Slot(
                unit=unit.id,
                done=not turns.has_turn_left(scene, unit) or (audience.is_gm and unit.id in turn.passing),
                eligible=turns.is_choosable(scene, unit) or unit.id in turn.delayed,
                initiative=turn.initiative.get(unit.id),
            )
            for unit_id in turn.order
            if (unit := state.units.get(unit_id))
            and not (unit.hidden or unit.dormant or is_idle(scene, unit))
        ),
        token=turns.turn_token(state) if active and audience.owns(active.side) else None,
        winner=state.winner,
    )


def _prompt(truth: Scene[S], state: State[S], audience: Audience) -> PromptView | None:
    prompt = state.prompt
    if prompt is None:
        return None
    unit = state.units.get(prompt.unit)
    if unit is None or not audience.owns(unit.side):
        unit = None if prompt.secret and unit and unit.side != audience.side else unit
        waiting = f"Waiting for {unit.name}." if unit else "Waiting for the GM."
        return PromptView(unit.id if unit else None, waiting, (), None, None)
    text = "".join(
        word if isinstance(word, str) else word.name if word.unit in state.units else "someone"
        for word in prompt.words
    )
    about = state.units.get(prompt.about or "")
    choices = prompt.choices
    if prompt.about and not audience.is_gm and not (about and knows_defences(state, audience.side, about)):
        choices = tuple(msgspec.structs.replace(choice, chance=None) for choice in choices)
    return PromptView(
        unit.id,
        capitalised(text),
        choices,
        prompt.token,
        about.id if about else None,
        can_remember=bool(truth.ruleset._abilities.controls.offered(truth)),
    )


def _request(request: Request, state: State[S]) -> RequestView:
    names = (state.units[each].name if each in state.units else "Someone" for each in request.units)
    return RequestView(request.id, request.seat, request.name, f"{' and '.join(names)}: {request.change}")


def _undo(state: State[S], audience: Audience) -> UndoView | None:
    if audience.is_gm:
        return UndoView(state.undo.token, state.undo.label, None) if state.undo else None
    if (change := state.undo and state.undo.by_hand) and audience.owns(change.side):
        return UndoView(change.token, "Your change by hand", None, change.seat)
    back = state.take_back
    if back is None or back.unit.id not in state.units or not audience.owns(back.unit.side):
        return None
    return UndoView(back.token, f"{back.unit.name}'s move", back.unit.id)


def _redo(state: State[S], audience: Audience) -> UndoView | None:
    if audience.is_gm and state.redo:
        return UndoView(state.redo.token, state.redo.label, None)
    offer = state.player_redo
    if offer is None or not (audience.is_gm or audience.owns(offer.side)):
        return None
    if unit := state.units.get(offer.unit or ""):
        return UndoView(offer.token, f"{unit.name}'s move", unit.id)
    if audience.is_gm or offer.move:
        return None
    return UndoView(offer.token, "Your change by hand", None, offer.seat)
