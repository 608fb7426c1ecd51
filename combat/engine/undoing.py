"""Undo and redo, which restore the state of an earlier commit and roll nothing.

Each state names the commit before the latest action and the one before the latest undo, so a restored state
already knows where the next undo or redo goes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple

from msgspec.structs import replace

from combat.engine import commands as do
from combat.engine.acting import commands, require_no_pause
from combat.engine.commands import Actor
from combat.engine.fight import Fight
from combat.engine.handling.props import follow_carriers
from combat.engine.log import Entry, Excerpt, Reversal, Witness
from combat.engine.refusals import Refusal
from combat.engine.resolve import Outcome
from combat.engine.standing_orders import with_orders_of
from combat.engine.state import PARTY, HandChange, PlayerRedo, RedoPoint, S, State


class History(NamedTuple, Generic[S]):
    """`number` is the latest commit, `key` names the one that is being made, and `recall` gives an earlier one."""

    number: int
    key: str
    recall: Callable[[int], Outcome[S]]


def require_token(command: do.Undo | do.Redo, token: str) -> None:
    if command.token not in (None, token):
        verb = "undo" if isinstance(command, do.Undo) else "redo"
        raise Refusal("stale", f"Something else has happened since. Look again before you {verb}.")


def undo(fight: Fight[S], actor: Actor, command: do.Undo, history: History[S]) -> Outcome[S]:
    """Any action for the GM, and for a player their own change by hand."""
    state, point, side = fight.state, fight.state.undo, actor.side or PARTY
    if point is None:
        raise Refusal("nothing_to_undo", "There is nothing to undo.")
    if not actor.is_gm:
        require_no_pause(fight, actor)
        if point.by_hand != HandChange(actor.seat, side, point.token):
            raise Refusal(
                "gm_only", "You can undo only your own change, before anything else happens. Ask the GM."
            )
    require_token(command, point.token)
    earlier = history.recall(point.commit).state
    offer = earlier.player_redo
    if not actor.is_gm:
        offer = PlayerRedo(history.number, history.key, side, seat=actor.seat)
    elif offer and offer.side in point.noticed_by:
        offer = None
    restored = replace(
        _returned_to(earlier, state, actor),
        requests=(*point.accepted, *state.requests),
        redo=RedoPoint(history.number, history.key, point.label),
        player_redo=offer,
    )
    reversal = _reversal_of([(point.commit + 1, point.token), *point.answers], history)
    if not reversal.struck:
        reversal = Reversal((Excerpt(point.token, (point.label,), secret=True),))
    told = "The GM undoes the last action." if actor.is_gm else f"{actor.name} undoes their change."
    unaware = {
        each: Witness(missed_all=True) for each in state.settings.seated if each not in point.noticed_by
    }
    return Outcome(restored, (Entry("gm", (told,), tone="warn", witnesses=unaware, reversal=reversal),))


def redo(fight: Fight[S], actor: Actor, command: do.Redo, history: History[S]) -> Outcome[S]:
    """Any undo for the GM, and for a player that of their own change by hand."""
    state, point, offer = fight.state, fight.state.redo, fight.state.player_redo
    if not actor.is_gm:
        require_no_pause(fight, actor)
        if not (point and offer and (offer.seat, offer.token) == (actor.seat, point.token)):
            raise Refusal(
                "gm_only", "You can redo only what you undid, before anything else happens. Ask the GM."
            )
    if point is None:
        raise Refusal("nothing_to_redo", "There is nothing to redo.")
    require_token(command, point.token)
    later, undone = history.recall(point.commit).state, history.recall(point.commit + 1).entries
    accepted = later.undo.accepted if later.undo else ()
    restored = replace(
        _returned_to(later, state, actor),
        requests=tuple(each for each in state.requests if each not in accepted),
    )
    told = "The GM redoes an action." if actor.is_gm else f"{actor.name} redoes their change."
    entry = Entry("gm", (told,), tone="info", witnesses=undone[0].witnesses, reversal=_redone(undone))
    return Outcome(restored, (entry,))


def take_back(fight: Fight[S], actor: Actor, command: do.Undo, history: History[S]) -> Outcome[S]:
    """Only the unit goes back, so that the GM's unseen work since its move stays."""
    back = fight.state.take_back
    if back is None or not commands(actor, back.unit) or command.token not in (None, back.token):
        raise Refusal(
            "gm_only",
            "You can take back only your own last move, if it rolled and revealed nothing. Ask the GM.",
        )
    if fight.state.paused or not fight.fits(back.unit):
        raise Refusal("no_room", "That move cannot be taken back now. Ask the GM.")
    unit = fight.put(with_orders_of(back.unit, fight.unit(back.unit.id)))
    offer = PlayerRedo(history.number, history.key, unit.side, unit=unit.id, move=back.move)
    fight.change(take_back=None, redo=None, player_redo=offer if back.move else None)
    follow_carriers(fight)
    fight.change_turn(acted=back.acted)
    fight.tell(unit, " takes the move back.")
    reversal = _reversal_of([] if back.commit is None else [(back.commit + 1, back.token)], history)
    return Outcome(fight.state, _ending_with(fight.entries, reversal))


def told_as_redone(before: Fight[S], moved: Outcome[S], offer: PlayerRedo, history: History[S]) -> Outcome[S]:
    """A move that has gone as it did the first time gets its own lines back, in place of new ones."""
    before.tell(before.unit(offer.unit or ""), " redoes the move.")
    reversal = _redone(history.recall(offer.commit + 1).entries)
    return moved._replace(entries=_ending_with(before.entries, reversal))


def _returned_to(then: State[S], now: State[S], actor: Actor) -> State[S]:
    """The autopilot stops, or it would play over what came back. A new prompt must never get a used token."""
    units = {
        key: with_orders_of(unit, today) if (today := now.units.get(key)) else unit
        for key, unit in then.units.items()
    }
    return replace(
        then,
        board=now.board if now.board == then.board else then.board,
        units=units,
        prompts_asked=now.prompts_asked,
        requests_made=now.requests_made,
        piloting=then.piloting_on_return if actor.is_gm else now.piloting,
    )


def _ending_with(entries: Sequence[Entry], reversal: Reversal) -> tuple[Entry, ...]:
    return (*entries[:-1], replace(entries[-1], reversal=reversal))


def _reversal_of(commits: Iterable[tuple[int, str]], history: History[S]) -> Reversal:
    """Undoing a take-back also restores the lines that it struck out."""
    struck, restored = list[Excerpt](), list[Excerpt]()
    for number, key in commits:
        entries = history.recall(number).entries
        struck += _excerpts(key, entries)
        for reversal in (entry.reversal for entry in entries if entry.reversal):
            struck += reversal.restored
            restored += reversal.struck
    return Reversal(tuple(struck), tuple(restored))


def _redone(undone: Sequence[Entry]) -> Reversal:
    reversal = undone[-1].reversal or Reversal()
    return Reversal(reversal.restored, reversal.struck, is_redo=True)


def _excerpts(key: str, entries: Sequence[Entry]) -> Iterator[Excerpt]:
    """The first attack and the first other entry for each set of readers, so any reader has their own first."""
    met = set[object]()
    for entry in entries:
        missed = frozenset((side, each.by_fog) for side, each in entry.witnesses.items() if each.missed_all)
        is_attack = entry.attack is not None
        if entry.only_seats or (sort := (entry.secret, entry.only_side, missed, is_attack)) in met:
            continue
        met.add(sort)
        witnesses = {
            side: Witness(each.missed_all, each.by_fog, each.unseen_units)
            for side, each in entry.witnesses.items()
        }
        yield Excerpt(key, entry.words, entry.secret, entry.only_side, witnesses, is_attack)
