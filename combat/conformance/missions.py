"""The two-worlds check for secret objectives, and for events that have yet to happen."""

from typing import Any

from msgspec.structs import replace

from combat.conformance.playing import RandomPlay, require
from combat.conformance.two_worlds import (
    ALL_BUT_THE_GM,
    questions_before,
    require_same_replies,
    require_same_views,
)
from combat.engine.state import PARTY, State, Zone
from combat.missions.definition import Destroy, Extract, Hold, Mission, Objective, Protect, Reach, Whom
from combat.missions.events import MissionEvent, Narrate, RoundStarts, ShowHandout, ZoneIsEntered
from combat.scenarios.scenario import Scenario

_OPEN = Hold(id="in the open", side=None, zones=("open",), judged="each_round", points=1)
_SECRETS: tuple[Objective, ...] = (
    Hold(id="s1", side=None, zones=("near", "open"), judged="each_round", points=2, secret=True),
    Hold(id="s2", zones=("near", "open"), judged="each_round", decoys=True, true_zone="near", secret=True),
    Reach(id="s3", zones=("near",), points=3, secret=True),
    Extract(id="s4", zones=("near",), points=4, secret=True),
    Destroy(id="s5", count=1, points=5, secret=True),
    Protect(id="s6", points=6, secret=True),
)
_EVENTS = (
    MissionEvent(id="late", when=RoundStarts(round=1000), do=(ShowHandout(name="Orders"),)),
    MissionEvent(
        id="trap", when=ZoneIsEntered(zone="trap", who=Whom(side="nobody")), do=(Narrate(text="Snap!"),)
    ),
)


def objectives_keep_their_secrets(scenario: Scenario, seed: int, commands: int) -> None:
    """One world has secret objectives that score, with a zone and actions of their own. The GM ends the fight.

    That world also has events that never happen, and a zone for one of them.
    """
    plays = [
        RandomPlay(scenario._replace(state=_with_mission(scenario.state, is_secretive)), seed)
        for is_secretive in (False, True)
    ]
    for index, decision in plays[0].decisions(commands):
        require_same_replies(plays, "an objective", questions_before(decision))
        for play in plays:
            play.send(index, decision)
        require_same_views(plays, "an objective", decision.command, ALL_BUT_THE_GM)
    progress = plays[1].table.state.progress
    require(any(progress.of(each.id).tallies for each in _SECRETS), "No secret objective came into play.")


def _with_mission(state: State[Any], is_secretive: bool) -> State[Any]:
    """The secret zone is the ground round the players' units, which they soon step onto."""
    starts = [unit.at for unit in state.units.values() if unit.side == PARTY and unit.aboard is None]
    near = {each for at in starts for each in at.within(3) if each in state.board.cells}.difference(starts)
    secret_zones = tuple(Zone("objective", tuple(sorted(near)), id=key) for key in ("near", "trap"))
    mission = state.mission or Mission()
    return replace(
        state,
        zones=(*state.zones, Zone("objective", tuple(starts), id="open"), *secret_zones * is_secretive),
        events=(*state.events, *_EVENTS * is_secretive),
        mission=replace(mission, objectives=(*mission.objectives, _OPEN, *_SECRETS * is_secretive)),
        settings=replace(state.settings, ends_itself=False),
    )
