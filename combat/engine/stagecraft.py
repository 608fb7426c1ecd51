"""The GM's hand on the map, the fog, the settings and the order of play."""

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from combat.engine import turns
from combat.engine.commands import (
    Configure,
    GiveTurn,
    Paint,
    PaintFog,
    Pause,
    Reorder,
    SetAutopilot,
    SetEdge,
    StartCombat,
)
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.refusals import Refusal, checked
from combat.engine.state import Draft, Memory, Piloting, S, Turn
from combat.hexes.region import Region


def start_combat(fight: Fight[S], command: StartCombat) -> None:
    state = fight.state
    if state.draft:
        raise Refusal("draft", "This encounter is being prepared. Put it on the table to play it.")
    if state.phase == "running" and not fight.free_play and not command.free:
        raise Refusal("started", "The fight has already started.")
    prepared = state.turn if state.phase == "setup" else Turn()
    # Surprise that was prepared belongs to the first start alone.
    surprise = command.surprise or (state.settings.surprise if state.phase == "setup" else ())
    fight.change(
        turn=Turn(mode="free") if command.free else prepared,
        settings=replace(state.settings, surprise=() if command.surprise == () else surprise),
    )
    turns.start(fight)


def end_combat(fight: Fight[S]) -> None:
    if fight.state.phase != "running":
        raise Refusal("not_running", "There is no fight to end.")
    turns.end(fight)


def pause(fight: Fight[S], command: Pause) -> None:
    fight.change(paused=command.paused)
    fight.tell("The GM pauses the game." if command.paused else "The game goes on.", kind="gm")


def reorder(fight: Fight[S], command: Reorder) -> None:
    _require_turns(fight)
    named = tuple(dict.fromkeys(fight.unit(unit_id).id for unit_id in command.order))
    fight.change_turn(order=(*named, *(key for key in fight.state.turn.order if key not in named)))
    fight.tell("The GM changes the turn order.", kind="gm", secret=True)


def give_turn(fight: Fight[S], command: GiveTurn) -> None:
    """Whoever was acting keeps the rest of that turn for later."""
    _require_turns(fight)
    unit, turn = fight.unit(command.unit), fight.state.turn
    if not fight.in_play(unit) or fight.is_active(unit):
        raise Refusal("no_turn", f"{unit.name} is out of play, or has the turn already.")
    suspended = (*turn.suspended, turn.active) if turn.active else turn.suspended
    fight.change_turn(suspended=suspended, done=turns.without(turn.done, unit.id))
    fight.tell("The GM gives the turn to ", unit, ".", kind="gm")
    turns.begin_turn(fight, unit)


def set_autopilot(fight: Fight[S], command: SetAutopilot) -> None:
    if command.one_turn:
        _require_turns(fight)
    fight.change(piloting=Piloting(command.sides, command.one_turn))
    played = [*(f"the {side}" for side in command.sides), *(["this turn"] if command.one_turn else [])]
    words = f"The autopilot plays {' and '.join(played)}." if played else "The autopilot stops."
    fight.tell(words, kind="gm", secret=True)


def paint(fight: Fight[S], command: Paint) -> None:
    if command.cell.terrain == "unexplored":
        raise Refusal("malformed", "Unexplored ground is painted as fog, not as terrain.")
    painted = {at: command.cell for at in command.hexes if at in fight.board.cells}
    if not painted:
        raise Refusal("off_map", "None of those hexes is on the map.")
    fight.change(board=fight.board.with_cells({**fight.board.cells, **painted}))
    fight.tell(f"The GM paints {command.cell.terrain} on {_hexes(len(painted))}.", kind="gm", secret=True)


def set_edge(fight: Fight[S], command: SetEdge) -> None:
    if command.at not in fight.board.cells:
        raise Refusal("off_map", f"{command.at} is not on the map.")
    fight.change(board=fight.board.with_edge(command.at, command.direction, command.kind))
    kind = (command.kind or "opening").replace("_", " ")
    fight.tell(f"The GM changes a side of {command.at}: {kind}.", kind="gm", secret=True)


def paint_fog(fight: Fight[S], command: PaintFog) -> None:
    """Under painted fog this is what the players see; under sight fog, what they remember."""
    hexes = fight.board.cells.keys() & command.hexes
    memories = dict(fight.state.memories)
    for side in fight.state.settings.seated:
        memory = memories.get(side, Memory())
        known = memory.explored.hexes
        memories[side] = replace(
            memory, explored=Region.of(known | hexes if command.revealed else known - hexes)
        )
    fight.change(memories=memories)
    if draft := fight.state.draft:
        known = draft.revealed.hexes
        fight.change(draft=Draft(Region.of(known | hexes if command.revealed else known - hexes)))
    verb = "reveals" if command.revealed else "fogs"
    fight.tell(f"The GM {verb} {_hexes(len(hexes))}.", kind="gm", secret=True)


def configure(fight: Fight[S], command: Configure) -> None:
    fields = {key: value for key, value in asdict(command).items() if value is not UNSET}
    if "name" in fields:
        fight.change(name=fields.pop("name"))
    if "zones" in fields:
        fight.change(zones=fields.pop("zones"))
    if "house_rules" in fields:
        old = msgspec.to_builtins(fight.state.house_rules)
        rules = checked(old | fields.pop("house_rules"), fight.ruleset.house_rules_type, "house_rules")
        if rules != fight.state.house_rules:
            fight.change(house_rules=rules)
            fight.tell("The GM changes the house rules.", kind="gm")
    fight.change(settings=replace(fight.state.settings, **fields))
    details = [Detail(key, str(value)) for key, value in fields.items()]
    fight.tell("The GM changes the settings.", kind="gm", details=details, secret=True)


def _require_turns(fight: Fight[S]) -> None:
    if fight.state.phase != "running" or fight.free_play:
        raise Refusal("no_turns", "There are no turns until a fight is running.")


def _hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"
