"""Rounds and turns, from the start of a fight to its end."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from combat.engine import contact, groups
from combat.engine.fight import Fight
from combat.engine.missions import entries, leading, tracking, verdicts
from combat.engine.ruleset import TurnOrder
from combat.engine.scene import Scene, is_idle
from combat.engine.sides import is_inert, standing_sides, without_dormant
from combat.engine.state import S, State, Timer, Turn, Unit
from combat.engine.steps import Step
from combat.missions.progress import Verdict

# A whole round can pass with nobody able to act, when all are surprised. More than that is a standstill.
_EMPTY_ROUNDS = 2


def turn_token(state: State[S]) -> str:
    """Names the current turn without counting the turns of unseen units."""
    turn = state.turn
    return f"turn-{turn.round}-{turn.active}-{turn.done.count(turn.active)}"


def has_turn_left(scene: Scene[S], unit: Unit[S]) -> bool:
    if unit.hidden or unit.dormant or is_idle(scene, unit):
        return False
    return _turns_done(scene.state)[unit.id] < scene.ruleset.turns_a_round(scene, unit)


def waiting(scene: Scene[S]) -> list[Unit[S]]:
    """Who has a turn left this round, in order. Those who delayed come only after everyone else."""
    turn, units = scene.state.turn, scene.state.units
    left = [units[key] for key in turn.order if key in units and has_turn_left(scene, units[key])]
    left.sort(key=lambda unit: _turns_done(scene.state)[unit.id])
    return [unit for unit in left if unit.id not in turn.delayed] or left


def is_choosable(scene: Scene[S], unit: Unit[S]) -> bool:
    return scene.state.turn.choosing == unit.side and has_turn_left(scene, unit)


def start(fight: Fight[S]) -> None:
    had_ended = fight.state.phase == "ended"
    fight.change(phase="running", winner=None, paused=False)
    fight.tell("Free play: anyone may act." if fight.free_play else "The fight begins.", kind="round")
    contact.wake_on_contact(fight)
    groups.take_in_woken(fight)
    fight.change_turn(round=1)
    tracking.begin(fight, had_ended)
    for unit in fight.state.units.values():
        if unit.readied is not None:
            fight.update(unit, readied=None)
    fight.ruleset.begin_fight(fight)
    fight.ruleset._abilities.begin_fight(fight)
    if not fight.free_play:
        add_newcomers_to_order(fight)
        fight.then(BeginRound(unit=""), NextTurn(unit=""))


def begin_turn(fight: Fight[S], unit: Unit[S]) -> None:
    turn = fight.state.turn
    resumed = unit.id in turn.suspended
    fight.change_turn(
        active=unit.id,
        acted=resumed,
        choosing=None,
        suspended=without(turn.suspended, unit.id),
        delayed=without(turn.delayed, unit.id),
    )
    fight.tell(unit, "'s turn.", kind="turn")
    if not resumed:
        if fight.state.mission:
            leading.begin_turn(fight, unit)
        clocks = _clocks_of(fight, unit.id)
        _run_timers(fight, lambda timer: timer.clock in clocks and timer.edge == "start")
        fight.ruleset.begin_turn(fight, fight.update(unit, readied=None))
        fight.ruleset._abilities.begin_turn(fight, fight.unit(unit.id))


def end_turn(fight: Fight[S], unit: Unit[S], *last: Step[S]) -> None:
    """The `last` steps come after whatever happens as the turn ends."""
    fight.ruleset._abilities.end_turn(fight, unit)
    fight.ruleset.end_turn(fight, unit)
    fight.then(*last, CloseTurn(unit=unit.id), NextTurn(unit=""))


def next_round(fight: Fight[S], empty_rounds: int = 0) -> None:
    """Score the round that has ended, and begin another unless that decides the fight."""
    if fight.state.mission:
        tracking.end_round(fight)
        if _is_over(fight):
            return
    fight.change_turn(round=fight.round + 1, done=(), suspended=(), delayed=(), passing=())
    fight.then(BeginRound(unit=""), NextTurn(unit="", empty_rounds=empty_rounds))


def reason_to_end(scene: Scene[S]) -> str | None:
    """Why the fight could end now, if it could."""
    if scene.state.phase != "running":
        return None
    if scene.state.mission:
        verdict = verdicts.verdict_of(scene)
        return verdict.how if verdict else None
    sides = {unit.side for unit in scene.state.units.values() if not unit.hidden}
    standing = standing_sides(scene)
    if len(standing) <= 1 < len(sides | standing):
        return f"Only the {standing.pop()} are left standing." if standing else "Nobody is left standing."
    limit = scene.state.settings.round_limit
    return f"Round {limit}, the last, is over." if limit is not None and scene.round > limit else None


def end(fight: Fight[S], called: Verdict | None = None) -> None:
    """The GM may have `called` the result."""
    fight.ruleset.end_fight(fight)
    fight.then(CloseFight(unit="", called=called))


def after_command(fight: Fight[S]) -> None:
    """Once a command's steps are done, end a fight that is decided, or mend a turn that nobody can take."""
    if fight.state.phase != "running" or fight.state.prompt is not None:
        return
    if not _has_tracked_mission(fight):
        return
    if not (fight.free_play or _is_over(fight)):
        add_newcomers_to_order(fight)
        active = fight.state.units.get(fight.state.turn.active or "")
        choosable = any(is_choosable(fight, unit) for unit in fight.state.units.values())
        if (active is None or active.hidden or active.dormant) and not choosable:
            fight.then(NextTurn(unit=""))
        elif active is not None and is_idle(fight, active):
            end_turn(fight, active)
        fight.run()
    # Passing the turn on may itself have used up the last round.
    if fight.state.prompt is None and _has_tracked_mission(fight) and _is_over(fight):
        end(fight)
        fight.run()


def add_newcomers_to_order(fight: Fight[S]) -> None:
    order = set(fight.state.turn.order)
    outside = [unit for unit in fight.state.units.values() if unit.id not in order and not unit.hidden]
    if newcomers := [
        unit for unit in outside if not (unit.dormant or unit.is_scenery or is_inert(fight, unit))
    ]:
        _order(fight).join(fight, newcomers)


def reveal(fight: Fight[S], unit: Unit[S]) -> None:
    """Bring a hidden unit into play, beside whoever has walked onto its hex meanwhile."""
    unit = fight.update(unit, hidden=False, arrives=None, on_call=False, at=fight.free_hex_near(unit))
    fight.tell(unit, " appears.", tone="warn")


def arrive(fight: Fight[S], unit: Unit[S]) -> None:
    """Bring in a reinforcement, at an entry zone if there is one."""
    reveal(fight, entries.enter(fight, unit))


def without(ids: tuple[str, ...], unit_id: str) -> tuple[str, ...]:
    return tuple(other for other in ids if other != unit_id)


class BeginRound(Step[S], frozen=True, tag="begin_round"):
    def run(self, fight: Fight[S]) -> None:
        extra = fight.round - (fight.state.settings.round_limit or fight.round)
        name = (
            f"Round {fight.round}"
            if extra <= 0
            else "Time is up"
            if extra == 1
            else f"Overtime, round {extra}"
        )
        fight.tell(name, kind="round")
        for unit in fight.state.units.values():
            if unit.hidden and unit.arrives is not None and unit.arrives <= fight.round:
                arrive(fight, unit)
        if fight.round > 1:
            _order(fight).new_round(fight)
        add_newcomers_to_order(fight)
        # A timer whose clock takes no more turns would never end.
        clocks = {unit.id for unit in fight.units if not (unit.dormant or is_idle(fight, unit))}
        _run_timers(fight, lambda timer: timer.clock not in clocks)
        fight.ruleset.begin_round(fight)
        fight.ruleset._abilities.begin_round(fight)


class NextTurn(Step[S], frozen=True, tag="next_turn"):
    empty_rounds: int = 0

    def run(self, fight: Fight[S]) -> None:
        fight.change_turn(active=None, choosing=None)
        contact.wake_on_contact(fight)
        if fight.state.woken:
            groups.take_in_woken(fight)
            add_newcomers_to_order(fight)
            fight.then(self)
            return
        if _is_over(fight):
            return
        if left := waiting(fight):
            chosen = _order(fight).next(fight, left)
            passing = fight.state.turn.passing
            if isinstance(chosen, str) and passing:
                own = [unit for unit in left if unit.side == chosen]
                chosen = own[0] if own and all(unit.id in passing for unit in own) else chosen
            if isinstance(chosen, str):
                fight.change_turn(choosing=chosen)
            else:
                begin_turn(fight, chosen)
                fight.then(*[PassTurn(unit=chosen.id)] * (chosen.id in passing))
        elif fight.units and self.empty_rounds < _EMPTY_ROUNDS:
            next_round(fight, self.empty_rounds + 1)


class PassTurn(Step[S], frozen=True, tag="pass_turn"):
    """A turn that is passed still begins and ends, so timers run and fire burns."""

    def run(self, fight: Fight[S]) -> None:
        if fight.state.turn.active == self.unit and self.unit in fight.state.units:
            end_turn(fight, fight.unit(self.unit))


class CloseTurn(Step[S], frozen=True, tag="close_turn"):
    def run(self, fight: Fight[S]) -> None:
        clocks = _clocks_of(fight, self.unit)
        _run_timers(fight, lambda timer: timer.clock in clocks and timer.edge == "end")
        fight.ruleset._abilities.close_turn(fight, self.unit)
        turn, unit = fight.state.turn, fight.state.units.get(self.unit)
        fight.change_turn(done=(*turn.done, self.unit), last_side=unit.side if unit else turn.last_side)
        if fight.state.piloting.one_turn:
            fight.change(piloting=replace(fight.state.piloting, one_turn=False))


class CloseFight(Step[S], frozen=True, tag="close_fight"):
    called: Verdict | None = None

    def run(self, fight: Fight[S]) -> None:
        verdict = tracking.close(fight, self.called) if fight.state.mission or self.called else None
        winner = verdict.winner if verdict else _last_side_standing(fight) or _unopposed(fight)
        for unit in fight.state.units.values():
            for timer in fight.update(unit, readied=None).timers:
                fight.clear(unit, timer.condition)
        fight.ruleset._abilities.end_fight(fight)
        fight.change(piloting=replace(fight.state.piloting, one_turn=False))
        fight.change(phase="ended", winner=winner, paused=False, turn=Turn(mode="free", round=fight.round))
        if verdict:
            fight.tell(f"The fight is over. {verdict.public_how or verdict.how}", kind="round")
            if verdict.public_how:
                fight.tell(verdict.how, kind="gm", secret=True)
        else:
            fight.tell(
                f"The fight is over: the {winner} win." if winner else "The fight is over.", kind="round"
            )


STEPS = (BeginRound, NextTurn, PassTurn, CloseTurn, CloseFight)


def followers(scene: Scene[S], owner: str) -> list[Unit[S]]:
    """The deployed units that act in a unit's turn."""
    return [unit for unit in scene.units if unit.deployed_by == owner and scene.body(unit).inert]


def _clocks_of(scene: Scene[S], unit_id: str) -> set[str]:
    return {unit_id, *(unit.id for unit in followers(scene, unit_id))}


def _turns_done(state: State[S]) -> Counter[str]:
    return state.remember("turns done", lambda: Counter(state.turn.done))


def _order(scene: Scene[S]) -> TurnOrder[S]:
    return scene.ruleset.turn_order if scene.state.turn.mode == "game" else TurnOrder()


def _is_over(scene: Scene[S]) -> bool:
    return scene.state.settings.ends_itself and reason_to_end(scene) is not None


def _has_tracked_mission(fight: Fight[S]) -> bool:
    """Meeting an objective can set off events, which may meet another. False if one of them stops to ask."""
    while fight.state.mission and fight.state.prompt is None:
        before = fight.state.progress
        tracking.track(fight)
        fight.run()
        if fight.state.progress.objectives == before.objectives:
            break
    return fight.state.prompt is None


def _last_side_standing(scene: Scene[S]) -> str | None:
    standing = standing_sides(scene)
    return standing.pop() if len(standing) == 1 and reason_to_end(scene) else None


def _unopposed(scene: Scene[S]) -> str | None:
    """The side that has beaten all who woke. To deny it the win would show that there are more."""
    return _last_side_standing(without_dormant(scene)) if groups.dormant_units(scene) else None


def _run_timers(fight: Fight[S], ticks: Callable[[Timer], bool]) -> None:
    labels = {condition.id: condition.badge.label for condition in fight.ruleset.conditions}
    for unit in [unit for unit in fight.state.units.values() if any(map(ticks, unit.timers))]:
        timers = [
            replace(timer, turns=timer.turns - (ticks(timer) and not timer.held_by)) for timer in unit.timers
        ]
        running = tuple(timer for timer in timers if timer.turns > 0)
        fight.update(unit, timers=running)
        for condition in sorted({each.condition for each in timers} - {each.condition for each in running}):
            fight.clear(unit, condition)
            if condition in labels and not fight.defeated(unit):
                fight.tell(unit, f": {labels[condition]} ends.")
    fight.ruleset._abilities.run_timers(fight, ticks)
