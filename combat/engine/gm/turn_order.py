"""The GM starts, pauses and ends the fight, and says who acts next and what the autopilot plays."""

from msgspec.structs import replace

from combat.engine import turns
from combat.engine.commands import (
    EndCombat,
    GiveTurn,
    PassTurns,
    Pause,
    Reorder,
    SetAutopilot,
    StartCombat,
)
from combat.engine.fight import Fight
from combat.engine.groups import require_awake
from combat.engine.missions.problems import require_playable
from combat.engine.refusals import Refusal
from combat.engine.scene import require_on_map, require_piloted
from combat.engine.state import ENEMIES, AutopilotSettings, S, Turn
from combat.missions.progress import Verdict


def start_combat(fight: Fight[S], command: StartCombat) -> None:
    state = fight.state
    if state.draft:
        raise Refusal("draft", "This encounter is being prepared. Put it on the table to play it.")
    if state.phase == "running" and not fight.free_play and not command.free:
        raise Refusal("started", "The fight has already started.")
    if state.phase == "setup":
        require_playable(fight)
    prepared = state.turn if state.phase == "setup" else Turn()
    # Surprise that was prepared belongs to the first start alone.
    surprise = command.surprise or (state.settings.surprise if state.phase == "setup" else ())
    fight.change(
        turn=Turn(mode="free") if command.free else prepared,
        settings=replace(state.settings, surprise=() if command.surprise == () else surprise),
    )
    turns.start(fight)


def end_combat(fight: Fight[S], command: EndCombat) -> None:
    winner, called = command.winner, None
    changes_result = fight.state.phase == "ended" and bool(winner or command.draw)
    if fight.state.phase != "running" and not changes_result:
        raise Refusal("not_running", "There is no fight to end.")
    if winner and command.draw:
        raise Refusal("malformed", "Name a winner or call it a draw, not both.")
    if winner and winner not in (ENEMIES, *(unit.side for unit in fight.state.units.values())):
        raise Refusal("no_side", f'No unit is on the side "{winner}".')
    if winner or command.draw:
        how = f"The GM gives the win to the {winner}." if winner else "The GM calls it a draw."
        called = Verdict(winner, "The GM's ruling", how, settled=True)
    if changes_result and called:
        fight.change(winner=winner, progress=replace(fight.state.progress, verdict=called))
        fight.tell(f"The result is changed. {called.how}", kind="round")
    else:
        turns.end(fight, called)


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
    require_awake(fight, unit)
    if not fight.in_play(unit) or fight.is_active(unit):
        raise Refusal("no_turn", f"{unit.name} is out of play, or has the turn already.")
    suspended = (*turn.suspended, turn.active) if turn.active else turn.suspended
    fight.change_turn(suspended=suspended, done=turns.without(turn.done, unit.id))
    fight.change_turn(passing=turns.without(turn.passing, unit.id))
    fight.tell("The GM gives the turn to ", unit, ".", kind="gm")
    turns.begin_turn(fight, unit)


def pass_turns(fight: Fight[S], command: PassTurns) -> None:
    """Each turn passes when it comes, so nobody else's place in the order changes."""
    _require_turns(fight)
    if bool(command.group) == bool(command.side):
        raise Refusal("malformed", "Name either a group or a side to pass.")
    keys = [
        unit.id
        for unit in fight.state.units.values()
        if (unit.group == command.group if command.group else unit.side == command.side)
        and (turns.has_turn_left(fight, unit) or unit.id == fight.state.turn.active)
    ]
    whom = f'the group "{command.group}"' if command.group else f"the {command.side}"
    if not keys:
        raise Refusal("no_turn", f"Nobody in {whom} has a turn left this round.")
    turn = fight.state.turn
    fight.change_turn(passing=tuple(dict.fromkeys((*turn.passing, *keys))))
    fight.tell(f"The GM passes {whom} for this round.", kind="gm", secret=True)
    if turn.active in keys:
        turns.end_turn(fight, fight.unit(turn.active))
    elif turn.active is None:
        fight.then(turns.NextTurn(unit=""))


def set_autopilot(fight: Fight[S], command: SetAutopilot) -> None:
    if command.one_turn:
        _require_turns(fight)
    before = fight.state.piloting
    if command.units is not None:
        chosen = tuple(dict.fromkeys(fight.unit(key).id for key in command.units))
        piloting = AutopilotSettings(command.sides, command.one_turn, chosen)
    elif command.sides or command.one_turn:
        piloting = replace(before, sides=command.sides, one_turn=command.one_turn)
    else:
        piloting = before.halted()
    fight.change(piloting=piloting)
    played = [
        *(f"the {side}" for side in command.sides),
        *(["the chosen units"] if piloting.units and not piloting.stopped else []),
        *(["this turn"] if command.one_turn else []),
    ]
    words = f"The autopilot plays {' and '.join(played)}." if played else "The autopilot stops."
    fight.tell(words, kind="gm", secret=True)


def _require_turns(fight: Fight[S]) -> None:
    if fight.state.phase != "running" or fight.free_play:
        raise Refusal("no_turns", "There are no turns until a fight is running.")
