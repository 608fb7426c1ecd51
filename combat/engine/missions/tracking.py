"""Keeping a mission's progress as the fight goes on, and recording its result."""

from typing import Any

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.missions import judging, verdicts
from combat.engine.missions.presence import objectives_of, sides_after, zones_named
from combat.engine.missions.wording import label_of, title_of
from combat.engine.state import PARTY, S
from combat.missions.definition import Hold, Objective, Protect, Survive
from combat.missions.progress import ObjectiveProgress, Progress, Status, Tally, Verdict


def change_progress(fight: Fight[S], **fields: Any) -> None:
    if (progress := replace(fight.state.progress, **fields)) != fight.state.progress:
        fight.change(progress=progress)


def change_objective(fight: Fight[S], objective: Objective, **fields: Any) -> None:
    progress = fight.state.progress
    if (changed := replace(progress.of(objective.id), **fields)) != progress.of(objective.id):
        change_progress(fight, objectives=progress.objectives | {objective.id: changed})


def begin(fight: Fight[S], had_ended: bool) -> None:
    """A mission that the last fight left undecided goes on. One that was decided is played afresh, if it can be."""
    verdict = fight.state.progress.verdict
    if fight.state.mission and had_ended and verdict and verdict.settled:
        fight.change(progress=Progress())
        trial = Fight(fight.ruleset, fight.state, fight._dice)
        _judge_what_has_happened(trial)
        if verdicts.reached_by_play(trial):
            fight.change(mission=None, units=dict(fight.state.units))
            fight.tell("The mission is over, so this fight has none.", kind="gm", secret=True)
    elif had_ended or fight.state.progress.out_of_time:
        reopen(fight)
    change_progress(fight, led={}, last_entry=None)
    roll_true_zones(fight)


def reopen(fight: Fight[S]) -> None:
    """Forget the verdict, and what was judged as time ran out."""
    objectives = {key: replace(each, at_the_end={}) for key, each in fight.state.progress.objectives.items()}
    change_progress(fight, objectives=objectives, out_of_time=False, verdict=None)


def roll_true_zones(fight: Fight[S]) -> None:
    for objective in objectives_of(fight.state):
        if not isinstance(objective, Hold) or not objective.decoys:
            continue
        zones = zones_named(fight.state, objective.zones)
        if zones and judging.true_zone_of(fight.state, objective) not in objective.zones:
            zone = zones[fight.roll(f"1d{len(zones)}", "true_zone").total - 1 if len(zones) > 1 else 0]
            change_objective(fight, objective, true_zone=zone.id)
            fight.tell(f"The true zone is {label_of(zone)}.", kind="gm", secret=True)


def track(fight: Fight[S]) -> None:
    """Judge whatever has happened since this was last called."""
    state = fight.state
    left = tuple(key for key in state.progress.left if key in state.units and state.units[key].hidden)
    change_progress(fight, left=left)
    if not state.progress.out_of_time:
        _judge_what_has_happened(fight)
        limit = state.settings.round_limit
        if limit is not None and fight.round > limit:
            _run_out_of_time(fight)
    if fight.state.progress.verdict is None:
        change_progress(fight, verdict=verdicts.reached_by_play(fight))


def end_round(fight: Fight[S]) -> None:
    track(fight)
    if fight.state.progress.out_of_time:
        return
    for objective in objectives_of(fight.state):
        if isinstance(objective, Hold) and objective.judged == "each_round":
            for side in sides_after(fight, objective):
                _set_tally(fight, objective, side, judging.after_a_round(fight, objective, side))
    if fight.round == fight.state.settings.round_limit:
        _run_out_of_time(fight)
    track(fight)


def close(fight: Fight[S], called: Verdict | None) -> Verdict:
    """Record the result, or the one that the GM has `called`."""
    decided = verdicts.verdict_of(fight) if fight.state.mission else None
    verdict = called or verdicts.if_ended_now(fight)
    if decided:
        final = verdicts.judged_to_the_end(fight)
        for objective in objectives_of(fight.state):
            # A sudden win leaves the rest as it stands, but those who had to last have lasted.
            if not decided.settled or isinstance(objective, Protect | Survive):
                change_objective(fight, objective, at_the_end=final.of(objective.id).at_the_end)
    bring_back(fight)
    change_progress(fight, verdict=verdict, led={})
    return verdict


def bring_back(fight: Fight[S]) -> None:
    """Those who left stand at their exit again, so that the summary and the roster find them."""
    for key in fight.state.progress.left:
        if (unit := fight.state.units.get(key)) and unit.hidden:
            fight.update(unit, hidden=False, at=fight.free_hex_near(unit))


def tell_status(fight: Fight[S], objective: Objective, side: str, status: Status) -> None:
    verb = {"met": "meet an objective", "failed": "fail an objective", "open": "have an objective open again"}
    is_good = (status == "met") == (side == PARTY)
    fight.tell(
        f"The {side} {verb[status]}: {title_of(fight, objective).rstrip('.')}.",
        tone="info" if status == "open" else "good" if is_good else "warn",
        secret=objective.secret,
    )
    if status == "met":
        fight.ruleset._abilities.happened(fight, "met_objective", None, objective.id)


def _judge_what_has_happened(fight: Fight[S]) -> None:
    for objective in objectives_of(fight.state):
        before = fight.state.progress.of(objective.id)
        change_objective(fight, objective, counted=judging.counted_now(fight, objective))
        for side in sides_after(fight, objective):
            tally = before.tallies.get(side, Tally())
            if tally.status == "open" and side not in before.ruled:
                _set_tally(
                    fight, objective, side, Tally(judging.status_now(fight, objective, side), tally.points)
                )
        # Refusing to take a move back must not give a secret away.
        fight.irreversible |= not objective.secret and fight.state.progress.of(objective.id) != before


def _set_tally(fight: Fight[S], objective: Objective, side: str, tally: Tally) -> None:
    before = fight.state.progress.of(objective.id)
    if tally != before.tallies.get(side, Tally()):
        change_objective(fight, objective, tallies=before.tallies | {side: tally})
        _tell_change(fight, objective, side, before)


def _run_out_of_time(fight: Fight[S]) -> None:
    before = fight.state.progress
    fight.change(progress=replace(verdicts.judged_to_the_end(fight), out_of_time=True))
    for objective in objectives_of(fight.state):
        for side in sides_after(fight, objective):
            _tell_change(fight, objective, side, before.of(objective.id))


def _tell_change(fight: Fight[S], objective: Objective, side: str, before: ObjectiveProgress) -> None:
    old, new = (judging.tally_of(each, side) for each in (before, fight.state.progress.of(objective.id)))
    if gain := new.points - old.points:
        title = title_of(fight, objective).rstrip(".")
        fight.tell(f"The {side} score {gain}: {title}.", tone="info", secret=objective.secret)
    # That a side has not met what every side is after is no news, and would name sides that nobody has seen.
    if new.status != old.status and (objective.side or new.status == "met"):
        tell_status(fight, objective, side, new.status)
