"""The GM starts, pauses and ends the fight, and says who acts next and what the autopilot plays."""

from msgspec.structs import replace

from combat.engine import turns
from combat.engine.commands import (
    GiveTurn,
    Pause,
    Reorder,
    SetAutopilot,
    StartCombat,
)
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import require_on_map, require_piloted
from combat.engine.state import AutopilotSettings, S, Turn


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
    require_on_map(fight, unit)
    require_piloted(fight, unit)
    if not fight.in_play(unit) or fight.is_active(unit):
        raise Refusal("no_turn", f"{unit.name} is out of play, or has the turn already.")
    suspended = (*turn.suspended, turn.active) if turn.active else turn.suspended
    fight.change_turn(suspended=suspended, done=turns.without(turn.done, unit.id))
    fight.tell("The GM gives the turn to ", unit, ".", kind="gm")
    turns.begin_turn(fight, unit)


def set_autopilot(fight: Fight[S], command: SetAutopilot) -> None:
    if command.one_turn:
        _require_turns(fight)
    fight.change(piloting=AutopilotSettings(command.sides, command.one_turn))
    played = [*(f"the {side}" for side in command.sides), *(["this turn"] if command.one_turn else [])]
    words = f"The autopilot plays {' and '.join(played)}." if played else "The autopilot stops."
    fight.tell(words, kind="gm", secret=True)


def _require_turns(fight: Fight[S]) -> None:
    if fight.state.phase != "running" or fight.free_play:
        raise Refusal("no_turns", "There are no turns until a fight is running.")
