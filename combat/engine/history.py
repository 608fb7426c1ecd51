"""A command as part of a history: what it makes of undo, and undo itself.

Undo restores the state of an earlier commit and resolves nothing. Each state names the commit before the latest
action, so the restored one already knows where the next undo goes.
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from combat.dice.rolling import Dice
from combat.engine import commands as do
from combat.engine.acting import commands, require_no_pause
from combat.engine.actions import Action
from combat.engine.commands import Actor, Command
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import seen_units
from combat.engine.gm.units import require_within_limits
from combat.engine.handling.props import apart_from_carrying, follow_carriers
from combat.engine.log import Entry, Witness
from combat.engine.refusals import Refusal
from combat.engine.resolve import Outcome, read_command, refuse_spectators, resolve
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene
from combat.engine.standing_orders import with_orders_of
from combat.engine.state import (
    PARTY,
    HandChange,
    Memory,
    Request,
    S,
    State,
    TakeBack,
    UndoPoint,
)


def play(
    ruleset: Ruleset[S],
    state: State[S],
    actor: Actor,
    raw: Any,
    dice: Dice,
    *,
    number: int,
    key: str,
    recall: Callable[[int], State[S]],
) -> Outcome[S] | Refusal:
    """Resolve a command as it came from outside.

    `number` is the commit that made `state`, `key` is an opaque name for this command, and `recall` gives the
    state after an earlier commit.
    """
    try:
        refuse_spectators(actor)
        command = read_command(ruleset, raw)
        if isinstance(command, do.Undo) and actor.is_gm:
            return _undo(state, actor, command, recall)
        if isinstance(command, do.Undo) and state.undo and state.undo.by_hand:
            _require_own_change(Scene(ruleset, state), actor, state.undo)
            return _undo(state, actor, command, recall)
        if isinstance(command, do.Undo):
            return _as_action(_take_back(Fight(ruleset, state, dice), actor, command), number, key)
    except Refusal as refusal:
        return refusal.with_traceback(None)

    outcome = resolve(ruleset, state, command, dice, actor)
    if isinstance(outcome, Refusal) or _is_outside_undo(state, command, outcome.state):
        return outcome
    try:
        if actor != do.ROSTER:
            _check_written_sheets(ruleset, state, command, outcome.state)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    is_players_change = isinstance(command, do.HandCommand) and not actor.is_gm
    take_back = None if is_players_change else _take_back_after(ruleset, state, command, outcome, key)
    outcome = outcome._replace(state=replace(outcome.state, take_back=take_back))
    if isinstance(command, do.Answer):
        # An answer belongs to the action that asked, so the two go back together. Only the GM can undo that.
        point = state.undo and replace(state.undo, by_hand=None)
        return outcome._replace(state=replace(outcome.state, undo=point))
    accepted = tuple(each for each in state.requests if each not in outcome.state.requests)
    by_hand = HandChange(actor.seat, actor.side or PARTY, key) if is_players_change else None
    return _as_action(outcome, number, key, accepted, by_hand)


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
    number: int,
    key: str,
    accepted: tuple[Request, ...] = (),
    by_hand: HandChange | None = None,
) -> Outcome[S]:
    entries, prompt = outcome.entries, outcome.state.prompt
    words = entries[0].words if entries else prompt.words if prompt else ("The turn passes.",)
    seated, earlier = outcome.state.settings.seated, outcome.state.undo and outcome.state.undo.by_hand
    noticed_by = tuple(side for side in seated if prompt or any(each.reaches(side) for each in entries))
    point = UndoPoint(
        commit=number,
        token=key,
        label="".join(word if isinstance(word, str) else word.name for word in words),
        noticed_by=noticed_by,
        accepted=accepted,
        by_hand=by_hand or (earlier if earlier and earlier.side not in noticed_by else None),
    )
    return outcome._replace(state=replace(outcome.state, undo=point))


def _require_own_change(scene: Scene[S], actor: Actor, point: UndoPoint) -> None:
    require_no_pause(scene, actor)
    if point.by_hand != HandChange(actor.seat, actor.side or PARTY, point.token):
        raise Refusal(
            "gm_only", "You can undo only your own change, before anything else happens. Ask the GM."
        )


def _undo(state: State[S], actor: Actor, command: do.Undo, recall: Callable[[int], State[S]]) -> Outcome[S]:
    point = state.undo
    if point is None:
        raise Refusal("nothing_to_undo", "There is nothing to undo.")
    if command.token not in (None, point.token):
        raise Refusal("stale", "Something else has happened since. Look again before you undo.")
    earlier = recall(point.commit)
    units = {
        key: with_orders_of(unit, now) if (now := state.units.get(key)) else unit
        for key, unit in earlier.units.items()
    }
    board = state.board if state.board == earlier.board else earlier.board
    unaware = {
        side: Witness(missed_all=True) for side in state.settings.seated if side not in point.noticed_by
    }
    told = "The GM undoes the last action." if actor.is_gm else f"{actor.name} undoes their change."
    entries = (
        Entry("gm", (told,), tone="warn", witnesses=unaware),
        Entry("gm", (f"Undone: {point.label}",), secret=True),
    )
    # The autopilot stops, or it would play again what was undone. A prompt's token must never come round again.
    restored = replace(
        earlier,
        board=board,
        units=units,
        prompts_asked=state.prompts_asked,
        requests=(*point.accepted, *state.requests),
        requests_made=state.requests_made,
        piloting=earlier.piloting_on_return if actor.is_gm else state.piloting,
    )
    return Outcome(restored, entries)


def _take_back(fight: Fight[S], actor: Actor, command: do.Undo) -> Outcome[S]:
    back = fight.state.take_back
    if back is None or not commands(actor, back.unit) or command.token not in (None, back.token):
        raise Refusal(
            "gm_only",
            "You can take back only your own last move, if it rolled and revealed nothing. Ask the GM.",
        )
    if fight.state.paused or not fight.fits(back.unit):
        raise Refusal("no_room", "That move cannot be taken back now. Ask the GM.")
    unit = fight.put(with_orders_of(back.unit, fight.unit(back.unit.id)))
    fight.change(take_back=None)
    follow_carriers(fight)
    fight.change_turn(acted=back.acted)
    fight.tell(unit, " takes the move back.")
    return Outcome(fight.state, tuple(fight.entries))


def _take_back_after(
    ruleset: Ruleset[S], before: State[S], command: Command, outcome: Outcome[S], key: str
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
    return TakeBack(unit, before.turn.acted, key)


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


def _point_in_play(state: State[S]) -> tuple[object, ...]:
    return state.phase, state.turn.mode, state.turn.round, state.turn.active


def _reveals(ruleset: Ruleset[S], before: State[S], after: State[S], side: str) -> bool:
    seen = [seen_units(Scene(ruleset, state), side) for state in (before, after)]
    explored = [state.memories.get(side, Memory()).explored for state in (before, after)]
    return seen[0] != seen[1] or explored[0] != explored[1]
