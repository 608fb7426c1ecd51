"""A mission as an audience sees it."""

from combat.engine.missions.judging import tally_of, true_zone_of
from combat.engine.missions.presence import fighters_in, members, objectives_of, zones_named
from combat.engine.missions.problems import placed_problems_of
from combat.engine.missions.verdicts import if_ended_now, scores_of
from combat.engine.missions.wording import progress_of, title_of, worth_of
from combat.engine.scene import Scene
from combat.engine.state import ENEMIES, S, State, Zone
from combat.missions.definition import Hold, Objective, props_of, whom_of, zones_of
from combat.projection.audiences import Audience
from combat.projection.views import GmMissionView, MissionView, ObjectiveView, ZoneStatus


def mission_view(truth: Scene[S], known: Scene[S], audience: Audience) -> MissionView | None:
    """A mission of which the audience knows nothing at all is not shown."""
    mission, state = known.state.mission, truth.state
    if mission is None or not (audience.is_gm or mission.name or mission.briefing or mission.objectives):
        return None
    left = (state.units[key] for key in state.progress.left if key in state.units)
    scores = scores_of(known)
    return MissionView(
        name=mission.name,
        briefing=mission.briefing,
        objectives=tuple(_objective(truth, known, audience, each) for each in objectives_of(known.state)),
        # The two usual sides are always listed, so that the list does not say who is in sight.
        scores=scores and {audience.side: 0, ENEMIES: 0} | scores,
        left=tuple(unit.name for unit in left if audience.is_gm or unit.side == audience.side),
        result=result_of(state, audience.is_gm),
        followers=tuple(key for key in known.state.units if key in mission.followers),
    )


def gm_mission_view(truth: Scene[S]) -> GmMissionView | None:
    state = truth.state
    if state.mission is None:
        return None
    problems = () if state.phase == "ended" else tuple(placed_problems_of(truth))
    return GmMissionView(state.mission, problems, if_ended_now(truth) if state.phase == "running" else None)


def result_of(state: State[S], for_gm: bool) -> str | None:
    """How a fight that is over was won, lost or drawn."""
    verdict = state.progress.verdict
    if verdict is None or state.phase != "ended":
        return None
    return verdict.how if for_gm else verdict.public_how or verdict.how


def _objective(truth: Scene[S], known: Scene[S], audience: Audience, objective: Objective) -> ObjectiveView:
    state, side = known.state, objective.side or audience.side
    progress, whom = state.progress.of(objective.id), whom_of(objective)
    status = tally_of(progress, side).status
    is_picked = whom is not None and bool(whom.units or whom.group)
    is_told = status == "open" or objective.kind not in ("survive", "extract")
    return ObjectiveView(
        id=objective.id,
        kind=objective.kind,
        title=title_of(truth, objective),
        side=objective.side,
        status=status,
        progress=progress_of(truth, known, objective, side) if is_told else "",
        worth=worth_of(objective),
        zones=tuple(_zone(known, objective, zone, side) for zone in zones_named(state, zones_of(objective))),
        units=tuple(unit.id for unit in members(known, objective, side)) if is_picked else (),
        props=tuple(item.id for item in state.items if item.id in props_of(objective)),
        secret=objective.secret,
        ruled=audience.is_gm and side in progress.ruled,
    )


def _zone(known: Scene[S], objective: Objective, zone: Zone, side: str) -> ZoneStatus:
    sides = {unit.side for unit in fighters_in(known, zone.hexes)}
    is_true = None
    if isinstance(objective, Hold) and objective.decoys:
        true_zone = true_zone_of(known.state, objective)
        if true_zone or zone.id in known.state.progress.of(objective.id).tested.get(side, ()):
            is_true = zone.id == true_zone
    return ZoneStatus(zone.id, zone.label, min(sides) if len(sides) == 1 else None, len(sides) > 1, is_true)
