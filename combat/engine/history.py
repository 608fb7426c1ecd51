"""A command as part of a history: what it leaves to be undone, taken back or redone."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from msgspec import json
from msgspec.structs import replace

from combat.dice.rolling import Dice
from combat.engine import commands as do
from combat.engine import undoing
from combat.engine.actions import Action
from combat.engine.commands import Actor, Command
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import seen_units
from combat.engine.gm.units import require_within_limits
from combat.engine.handling.props import apart_from_carrying
from combat.engine.refusals import Refusal
from combat.engine.resolve import Outcome, read_command, refuse_spectators, resolve
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene
from combat.engine.state import (
    PARTY,
    HandChange,
    Memory,
    PlayerRedo,
    Request,
    S,
    State,
    TakeBack,
    UndoPoint,
)
from combat.engine.undoing import History


def play(
    ruleset: Ruleset[S],
    state: State[S],
    actor: Actor,
    raw: Any,
    dice: Dice,
    *,
    number: int,
    key: str,
    recall: Callable[[int], Outcome[S]],
) -> Outcome[S] | Refusal:
    """Resolve a command as it came from outside.

    `number` is the commit that made `state`, `key` is an opaque name for this command, and `recall` gives an
    earlier commit.
    """
    history = History(number, key, recall)
    try:
        refuse_spectators(actor)
        command = read_command(ruleset, raw)
        if isinstance(command, do.Undo):
            return _undo(Fight(ruleset, state, dice), actor, command, history)
        if isinstance(command, do.Redo):
            return _redo(Fight(ruleset, state, dice), actor, command, dice, history)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    return _resolved(ruleset, state, actor, command, dice, history)


def _undo(fight: Fight[S], actor: Actor, command: do.Undo, history: History[S]) -> Outcome[S]:
    state = fight.state
    if actor.is_gm or (state.undo and state.undo.by_hand):
        return undoing.undo(fight, actor, command, history)
    return _as_action(undoing.take_back(fight, actor, command, history), history)


def _redo(
    fight: Fight[S], actor: Actor, command: do.Redo, dice: Dice, history: History[S]
) -> Outcome[S] | Refusal:
    """A move that was taken back is played again, since the GM may have changed something unseen meanwhile."""
    state, offer = fight.state, fight.state.player_redo
    if not (offer and offer.move) or (actor.is_gm and state.redo):
        return undoing.redo(fight, actor, command, history)
    undoing.require_token(command, offer.token)
    move = read_command(fight.ruleset, offer.move)
    outcome = _resolved(fight.ruleset, state, actor, move, dice, history)
    if isinstance(outcome, Refusal):
        return outcome
    if (back := outcome.state.take_back) is None or back.token != history.key:
        return outcome
    return undoing.told_as_redone(fight, outcome, offer, history)


def _resolved(
    ruleset: Ruleset[S], state: State[S], actor: Actor, command: Command, dice: Dice, history: History[S]
) -> Outcome[S] | Refusal:
    outcome = resolve(ruleset, state, command, dice, actor)
    if isinstance(outcome, Refusal) or _is_outside_undo(state, command, outcome.state):
        return outcome
    try:
        if actor != do.ROSTER:
            _check_written_sheets(ruleset, state, command, outcome.state)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    is_players_change = isinstance(command, do.HandCommand) and not actor.is_gm
    take_back = None if is_players_change else _take_back_after(ruleset, state, command, outcome, history)
    after = replace(
        outcome.state, take_back=take_back, redo=None, player_redo=_player_redo_after(state, actor, outcome)
    )
    if isinstance(command, do.Answer):
        # An answer belongs to the action that asked, so the two go back together. Only the GM can undo that.
        answer = history.number + 1, history.key
        point = state.undo and replace(state.undo, by_hand=None, answers=(*state.undo.answers, answer))
        return outcome._replace(state=replace(after, undo=point))
    accepted = tuple(each for each in state.requests if each not in after.requests)
    by_hand = HandChange(actor.seat, actor.side or PARTY, history.key) if is_players_change else None
    return _as_action(outcome._replace(state=after), history, accepted, by_hand)


def _is_outside_undo(before: State[S], command: Command, after: State[S]) -> bool:
    """Talk, preferences and requests change nothing in the fight, and what the roster changes is not its to undo."""
    if isinstance(command, do.HandCommand):
        return after.requests_made != before.requests_made
    if isinstance(command, do.SettleRequests):
        return not command.accept
    return isinstance(command, do.Say | do.GiveOrders | do.SetAutopilot | do.FollowRoster)


def _check_written_sheets(ruleset: Ruleset[S], before: State[S], command: Command, after: State[S]) -> None:
    """A copy of a roster entry, or of a unit in the fight, is not new."""
    if isinstance(command, do.EditUnit) and command.unit in after.units:
        require_within_limits(ruleset, after.units[command.unit].sheet, [before.units[command.unit].sheet])
    elif isinstance(command, do.AddUnits):
        added = [
            unit.sheet for key, unit in after.units.items() if key not in before.units and not unit.source
        ]
        for sheet, _ in groupby(added):
            require_within_limits(ruleset, sheet, (unit.sheet for unit in before.units.values()))


def _as_action(
    outcome: Outcome[S],
    history: History[S],
    accepted: tuple[Request, ...] = (),
    by_hand: HandChange | None = None,
) -> Outcome[S]:
    entries, prompt = outcome.entries, outcome.state.prompt
    words = entries[0].words if entries else prompt.words if prompt else ("The turn passes.",)
    seated, earlier = outcome.state.settings.seated, outcome.state.undo and outcome.state.undo.by_hand
    noticed_by = tuple(side for side in seated if prompt or any(each.reaches(side) for each in entries))
    point = UndoPoint(
        commit=history.number,
        token=history.key,
        label="".join(word if isinstance(word, str) else word.name for word in words),
        noticed_by=noticed_by,
        accepted=accepted,
        by_hand=by_hand or (earlier if earlier and earlier.side not in noticed_by else None),
    )
    return outcome._replace(state=replace(outcome.state, undo=point))


def _take_back_after(
    ruleset: Ruleset[S], before: State[S], command: Command, outcome: Outcome[S], history: History[S]
) -> TakeBack[S] | None:
    after = outcome.state
    if (back := before.take_back) and _outlasts(ruleset, back, before, command, outcome):
        return back
    if not isinstance(command, Action) or not command.can_be_taken_back or outcome.irreversible:
        return None
    unit = before.units[command.unit]
    if after.turn.active != before.turn.active or after.lasting != before.lasting:
        return None
    if apart_from_carrying(after.items) != apart_from_carrying(before.items):
        return None
    if {**after.units, unit.id: unit} != before.units:
        return None
    if after.board is not before.board or _reveals(ruleset, before, after, unit.side):
        return None
    return TakeBack(unit, before.turn.acted, history.key, history.number, json.decode(json.encode(command)))


def _outlasts(
    ruleset: Ruleset[S], back: TakeBack[S], before: State[S], command: Command, outcome: Outcome[S]
) -> bool:
    """The offer must outlast what its side did not notice, or its going would show that there was something.

    It ends once the side has learnt more, as when the GM springs an ambush on the move.
    """
    after, unit_id, side = outcome.state, back.unit.id, back.unit.side
    if side not in before.settings.seated or after.units.get(unit_id) != before.units[unit_id]:
        return False
    if _point_in_play(after) != _point_in_play(before) or _reveals(ruleset, before, after, side):
        return False
    is_noticed = any(entry.reaches(side) for entry in outcome.entries)
    return isinstance(command, do.GmCommand | do.HandCommand | do.SettleRequests | do.Place) or not is_noticed


def _player_redo_after(before: State[S], actor: Actor, outcome: Outcome[S]) -> PlayerRedo | None:
    offer, after = before.player_redo, outcome.state
    if offer is None or not actor.is_gm or after.prompt or _point_in_play(after) != _point_in_play(before):
        return None
    return None if any(entry.reaches(offer.side) for entry in outcome.entries) else offer


def _point_in_play(state: State[S]) -> tuple[object, ...]:
    return state.phase, state.turn.mode, state.turn.round, state.turn.active


def _reveals(ruleset: Ruleset[S], before: State[S], after: State[S], side: str) -> bool:
    seen = [seen_units(Scene(ruleset, state), side) for state in (before, after)]
    explored = [state.memories.get(side, Memory()).explored for state in (before, after)]
    return seen[0] != seen[1] or explored[0] != explored[1]
