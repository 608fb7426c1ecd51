"""How a mission went, in the recap and the transcript."""

import pytest

from combat.engine.commands import GM
from combat.projection.replays import replay_of
from combat.projection.transcripts import transcript
from tests.support.fights import PLAYER, scenario

HILL = {"id": "hill", "kind": "objective", "label": "Hill", "hexes": [[0, 0]]}
HOLD = {"id": "hold", "kind": "hold", "zones": ["hill"], "judged": "each_round", "points": 2}
SPY = {"id": "spy", "kind": "protect", "title": "Keep the spy alive", "secret": True}


def on_the_hill(*objectives):
    mission = {"name": "*Hill* 60", "briefing": "Stay put.", "objectives": [HOLD, *objectives]}
    units = {"A": {"at": [0, 0]}, "B": {"at": [6, 0]}}
    return scenario(turns=["A", "B"], zones=[HILL], mission=mission, round_limit=2, **units)


def played_out(fight):
    for _ in range(4):
        fight.do("end_turn")
    if fight.state.phase == "running":
        fight.do("end_combat")
    return fight


def test_the_recap_and_the_transcript_say_how_it_was_won():
    fight = played_out(on_the_hill())
    replay = replay_of(fight.ruleset, fight.commits)
    assert replay.recap.mission.result == "The players win on points, 4 to 0."
    recap = transcript(replay).partition("## Recap")[2]
    assert r"Mission: \*Hill\* 60" in recap
    assert "The players win on points, 4 to 0.\n\nScore: players 4, enemies 0." in recap


def test_no_round_after_the_last_is_counted_or_named():
    fight = played_out(on_the_hill())
    replay = replay_of(fight.ruleset, fight.commits)
    assert [len(side.by_round) for side in replay.recap.losses] == [2, 2]
    assert "Round 2" in transcript(replay)
    assert "Round 3" not in transcript(replay)


@pytest.mark.parametrize(("reader", "is_told"), [(GM, True), (PLAYER, False)])
def test_a_secret_objective_is_in_the_gms_transcript_alone(reader, is_told):
    fight = played_out(on_the_hill(SPY))
    assert ("spy" in transcript(replay_of(fight.ruleset, fight.commits, reader))) == is_told


def test_the_recap_of_a_fight_that_goes_on_has_the_score_and_no_result():
    fight = on_the_hill()
    fight.do("end_turn")
    fight.do("end_turn")
    mission = replay_of(fight.ruleset, fight.commits).recap.mission
    assert (mission.scores["players"], mission.result) == (2, None)
