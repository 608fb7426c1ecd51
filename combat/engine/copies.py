"""One fight's state as the opening of another: a prepared encounter, its copy on the table, or a fork."""

from msgspec.structs import replace

from combat.dice.rolling import RandomDice
from combat.engine import crew
from combat.engine.commands import Configure
from combat.engine.fight import Fight
from combat.engine.missions.secrecy import without_unused_secret_zones
from combat.engine.missions.tracking import bring_back
from combat.engine.refusals import Refusal
from combat.engine.resolve import resolve
from combat.engine.ruleset import Ruleset
from combat.engine.scenery.stand_ins import without_stand_ins
from combat.engine.state import PARTY, Memory, Preparation, S, State, Turn
from combat.missions.progress import Progress


def afresh(ruleset: Ruleset[S], state: State[S]) -> State[S]:
    """A fight that has begun, ready to begin again with its map, units and settings as they stand.

    Those who left are back on the map and no prop has been used. The events that have happened are gone.
    """
    if state.phase == "setup":
        return state
    fight = Fight(ruleset, without_stand_ins(state), RandomDice())
    bring_back(fight)
    crew.settle(fight)
    state = fight.state
    # The free play that follows a fight, or lies between its groups, is not how it was fought.
    mode = "game" if state.phase == "ended" else state.turn.resumes or state.turn.mode
    fresh = replace(
        state,
        phase="setup",
        turn=Turn(mode, order=state.turn.order if mode == "fixed" else ()),
        units={
            key: replace(unit, sheet=ruleset.after_fight(unit.sheet), revealed={})
            for key, unit in state.units.items()
        },
        items=tuple(replace(item, used_by=()) for item in state.items),
        progress=Progress(),
        events=tuple(state.waiting_events),
        event_statuses={},
        lasting={},
        woken=(),
        kept_dormant=(),
        piloting=replace(state.piloting, stopped=False),
    )
    return without_unused_secret_zones(state, fresh)


def for_preparing(ruleset: Ruleset[S], state: State[S]) -> State[S]:
    state = afresh(ruleset, state)
    painted = state.memories.get(PARTY, Memory()).explored
    preparation = state.draft or (Preparation(painted) if state.settings.fog == "painted" else Preparation())
    return _without_history(ruleset, replace(state, draft=preparation))


def for_the_table(ruleset: Ruleset[S], prepared: State[S]) -> State[S]:
    """A prepared encounter as a fight that can start."""
    fight = Fight(ruleset, prepared, RandomDice())
    # A character may have grown since it was placed.
    for unit in prepared.units.values():
        if unit.roster_revision is not None and fight.in_play(unit):
            fight.update(unit, at=fight.free_hex_near(unit))
    fight.state = replace(_without_history(ruleset, fight.state), draft=None)
    crew.settle(fight)
    return fight.state


def for_a_fork(state: State[S]) -> State[S]:
    """It goes on from the same point, even within a turn or a prompt, but has no earlier commit to go back to."""
    return replace(_without_undo(state), piloting=state.piloting_on_return)


def _without_undo(state: State[S]) -> State[S]:
    return replace(state, undo=None, take_back=None, redo=None, player_redo=None)


def _without_history(ruleset: Ruleset[S], state: State[S]) -> State[S]:
    """There is nothing to undo or answer, and the fog is worked out afresh, as it is after any command."""
    state = replace(
        _without_undo(without_stand_ins(state)),
        stack=(),
        prompt=None,
        requests=(),
        paused=False,
        winner=None,
    )
    outcome = resolve(ruleset, state, Configure(), RandomDice())
    return state if isinstance(outcome, Refusal) else outcome.state
