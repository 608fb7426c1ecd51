"""The GM sets a mission, lays out a sitrep, and overrides scores and objectives."""

from msgspec import UNSET
from msgspec.structs import replace

from combat.engine.commands import (
    ROSTER,
    Actor,
    AddUnits,
    EditUnit,
    EditUnits,
    GmCommand,
    LayOutSitrep,
    MissionCommand,
    RuleObjective,
    SetMission,
    SetScore,
)
from combat.engine.fight import Fight
from combat.engine.missions import events, ready_made, tracking
from combat.engine.missions.deploying import deploy
from combat.engine.missions.judging import tally_of
from combat.engine.missions.presence import contenders, objectives_of
from combat.engine.missions.problems import placed_problems_of, require_still_playable
from combat.engine.missions.verdicts import scores_of
from combat.engine.missions.wording import title_of
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import PARTY, S, State
from combat.missions.definition import Mission, Objective
from combat.missions.progress import Progress
from combat.missions.sitreps import SITREPS

# Changing only these keeps an objective's progress.
_TERMS = {"title": "", "points": 0, "wins": False, "required": False, "secret": False}


def apply(fight: Fight[S], command: MissionCommand) -> None:
    match command:
        case SetMission():
            _set_mission(fight, command)
        case LayOutSitrep():
            _lay_out(fight, command)
        case SetScore():
            _set_score(fight, command)
        case RuleObjective():
            _rule(fight, command)


def follow_up(fight: Fight[S], actor: Actor, command: GmCommand, before: State[S]) -> None:
    """After any command of the GM's: refuse one that breaks the mission, and deploy or hold back the units it added."""
    if fight.state.zones is not before.zones:
        fight.change(zones=ready_made.with_ids(fight.state.zones))
    if fight.state.events and isinstance(command, AddUnits | EditUnit | EditUnits):
        events.hold_back_reinforcements(fight)
    state = fight.state
    if state.mission is None or state.phase == "ended":
        return
    limit = state.settings.round_limit
    if (
        state.progress.out_of_time
        and limit != before.settings.round_limit
        and fight.round <= (limit or fight.round)
    ):
        tracking.reopen(fight)
    if isinstance(command, AddUnits) and state.phase == "setup":
        deploy(fight, [key for key in state.units if key not in before.units])
    if actor != ROSTER and not isinstance(command, MissionCommand):
        require_still_playable(Scene(fight.ruleset, before), fight)


def _set_mission(fight: Fight[S], command: SetMission) -> None:
    state, mission = fight.state, command.mission
    if command.zones is not UNSET:
        fight.change(zones=ready_made.with_ids(command.zones))
    if command.round_limit is not UNSET:
        fight.change(settings=replace(state.settings, round_limit=command.round_limit))
    if mission is None and state.phase == "setup":
        ready_made.undo_layout(fight)
    elif mission is None:
        tracking.bring_back(fight)
    _replace_mission(fight, mission)
    if problems := placed_problems_of(fight, to_start=False):
        raise Refusal("unplayable", problems[0])
    if state.phase == "running":
        tracking.roll_true_zones(fight)
    fight.tell(
        "The GM sets the mission." if mission else "The GM clears the mission.", kind="gm", secret=True
    )
    if state.phase == "setup" and mission and state.mission and mission.reserves != state.mission.reserves:
        ready_made.recall_reserves(fight, state.mission)
        deploy(fight, [unit.id for unit in fight.state.units.values() if unit.side != PARTY])


def _replace_mission(fight: Fight[S], mission: Mission | None) -> None:
    """Objectives that ask for the same as before keep their progress, and a recorded result stays."""
    state = fight.state
    old = {each.id: _asks(each) for each in objectives_of(state)}
    kept = [each.id for each in (mission.objectives if mission else ()) if _is_same(old.get(each.id), each)]
    progress = replace(
        state.progress,
        objectives={key: each for key, each in state.progress.objectives.items() if key in kept},
        verdict=state.progress.verdict if state.phase == "ended" else None,
    )
    # Who takes turns may have changed, and with it what was worked out about the units.
    fight.change(
        mission=mission,
        progress=progress if mission else Progress(),
        units=dict(fight.state.units),
    )


def _asks(objective: Objective) -> Objective:
    return replace(objective, **_TERMS)


def _is_same(old: Objective | None, new: Objective) -> bool:
    """Points for holding zones were earned, so they stay when the zones change."""
    return old is not None and (
        old == _asks(new) or (old.kind == new.kind == "hold" and old.side == new.side)
    )


def _lay_out(fight: Fight[S], command: LayOutSitrep) -> None:
    if fight.state.phase != "setup":
        raise Refusal("started", "A sitrep moves the units, so it is laid out before the fight starts.")
    fight.tell(f"The GM lays out {SITREPS[command.sitrep].title}.", kind="gm")
    ready_made.lay_out(fight, command.sitrep)


def _set_score(fight: Fight[S], command: SetScore) -> None:
    _require_mission(fight)
    side, adjustments = command.side, fight.state.progress.adjustments
    _require_side(fight, side)
    change = command.points - scores_of(fight).get(side, 0)
    tracking.change_progress(fight, adjustments=adjustments | {side: adjustments.get(side, 0) + change})
    _judge_again(fight)
    # The total may hold secret points.
    fight.tell(f"The GM changes the score of the {side} by {change:+}.", kind="gm")


def _rule(fight: Fight[S], command: RuleObjective) -> None:
    mission = _require_mission(fight)
    objective = next((each for each in mission.objectives if each.id == command.objective), None)
    if objective is None:
        raise Refusal("no_objective", f'The mission has no objective with the id "{command.objective}".')
    if command.secret is not UNSET and command.secret != objective.secret:
        objective = replace(objective, secret=command.secret)
        objectives = tuple(objective if each.id == objective.id else each for each in mission.objectives)
        fight.change(mission=replace(mission, objectives=objectives))
        verb = "hides" if objective.secret else "reveals"
        title = title_of(fight, objective).rstrip(".")
        fight.tell(f"The GM {verb} an objective: {title}.", kind="gm", secret=objective.secret)
    if command.status is not UNSET:
        side = objective.side or command.side or PARTY
        _require_side(fight, side)
        before = fight.state.progress.of(objective.id)
        ruled = {key: each for key, each in before.ruled.items() if key != side}
        # Given back to the rules, it is judged afresh, which lets the GM forgive a failure that has been put right.
        tallies = {
            key: replace(each, status="open") if key == side and objective.kind != "hold" else each
            for key, each in before.tallies.items()
        }
        if command.status is None:
            tracking.change_objective(fight, objective, ruled=ruled, tallies=tallies)
        else:
            tracking.change_objective(fight, objective, ruled=ruled | {side: command.status})
        fight.tell("The GM rules on an objective.", kind="gm", secret=objective.secret)
        if command.status and command.status != tally_of(before, side).status:
            tracking.tell_status(fight, objective, side, command.status)
    _judge_again(fight)


def _judge_again(fight: Fight[S]) -> None:
    if fight.state.phase != "ended":
        tracking.change_progress(fight, verdict=None)


def _require_mission(scene: Scene[S]) -> Mission:
    if scene.state.mission is None:
        raise Refusal("no_mission", "This fight has no mission.")
    return scene.state.mission


def _require_side(scene: Scene[S], side: str) -> None:
    if side not in (PARTY, *contenders(scene), *scene.state.progress.adjustments):
        raise Refusal("no_side", f'No unit is on the side "{side}".')
