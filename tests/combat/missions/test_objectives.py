import json

import pytest

from combat.engine import copies
from combat.engine.fog.knowledge import known_state
from combat.engine.missions.goals import goals_for
from combat.engine.scene import Scene
from combat.missions.progress import Progress
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import scenario_from
from tests.support.fights import PLAYER, as_json
from tests.support.missions import GAMES, defeat, mission_fight, pass_rounds, result, statuses, zone
from vtt.formats.encounters import scenario_file

GOAL = [zone("goal", (2, 0), (2, 1), label="the hatch")]
UNITS = {"A": (0, 0), "P": (0, 1), "B": (0, 9), "C": (2, 9)}
REACH = {"kind": "reach", "zones": ["goal"]}
EXTRACT = {"kind": "extract", "zones": ["goal"], "required": True}
BOSS = {"kind": "destroy", "who": {"units": ["B"]}}
GUARD = {"kind": "protect", "who": {"units": ["P"]}, "required": True}
CONSOLE = {"id": "console", "name": "Console", "at": (1, 0), "use": "Hack"}
CASE = {"id": "case", "name": "Case", "at": (1, 0), "portable": True}


def fight_for(*objectives, **fields):
    return mission_fight(list(objectives), GOAL, **UNITS | fields)


@pytest.mark.parametrize("game", GAMES)
def test_reaching_a_zone_wins(game):
    fight = fight_for(REACH | {"wins": True}, ruleset=game)
    fight.do("move", "A", path=[(1, 0), (2, 0)])
    assert fight.view(PLAYER).mission.result == "The players win: Reach the hatch."


def test_a_move_that_meets_an_objective_cannot_be_taken_back_but_can_be_undone():
    fight = fight_for(REACH | {"points": 2})
    fight.do_as(PLAYER, "move", "A", path=[(1, 0), (2, 0)])
    assert fight.view(PLAYER).undo is None
    assert fight.view(PLAYER).mission.scores == {"players": 2, "enemies": 0}
    fight.do("undo")
    assert statuses(fight) == ["open"]


def test_the_order_of_the_scores_does_not_tell_who_is_listed_first():
    fight = mission_fight([REACH | {"points": 2}], GOAL, A={"at": (0, 9), "side": "enemies"}, P=(0, 0))
    assert [unit.side for unit in fight.state.units.values()] == ["enemies", "players"]
    assert list(fight.view(PLAYER).mission.scores) == ["players", "enemies"]


def test_a_race_goes_to_the_first_side_there():
    fight = fight_for(REACH | {"side": None, "wins": True})
    fight.do("place", "B", at=(2, 0))
    assert result(fight) == "enemies"


def test_everyone_who_is_still_standing_must_leave():
    fight = fight_for(EXTRACT, A=(2, 0))
    fight.do("leave_map", "A")
    assert fight.view(PLAYER).mission.objectives[0].progress == "1 of 2 out."
    defeat(fight, "P")
    assert result(fight) == "players"


def test_extraction_fails_once_too_few_are_left():
    fight = fight_for(EXTRACT | {"count": 2})
    defeat(fight, "P")
    assert fight.view().mission.result == "The enemies win, as the players failed: Leave by the hatch."


def test_a_prop_must_be_carried_out():
    fight = fight_for(EXTRACT | {"prop": "case"}, props=[CASE], turns="free", P=(2, 1))
    fight.do("leave_map", "P")
    assert statuses(fight) == ["open"]
    fight.do("take_prop", "A", prop="case")
    fight.do("move", "A", path=[(1, 0), (2, 0)])
    fight.do("leave_map", "A")
    assert result(fight) == "players"


def test_every_required_objective_must_be_met():
    use = {"kind": "use", "props": ["console"], "required": True}
    fight = fight_for(use, BOSS | {"required": True}, GUARD, props=[CONSOLE])
    fight.do("use_prop", "A", prop="console")
    assert (result(fight), statuses(fight)) == (None, ["met", "open", "open"])
    defeat(fight, "B")
    assert (result(fight), statuses(fight)) == ("players", ["met", "met", "met"])
    assert fight.view(PLAYER).mission.result == "The players win: Use Console; Defeat B."


def test_losing_the_protected_unit_loses():
    fight = fight_for(GUARD)
    defeat(fight, "P")
    assert result(fight) == "enemies"


def test_protecting_wins_at_the_end_only_if_there_was_nothing_else_to_win_by():
    for objectives, winner in (([GUARD], "players"), ([GUARD, BOSS | {"wins": True}], "draw")):
        fight = fight_for(*objectives, round_limit=1)
        pass_rounds(fight)
        assert result(fight) == winner


def test_surviving():
    fight = fight_for({"kind": "survive", "required": True}, round_limit=2)
    defeat(fight, "P")
    pass_rounds(fight, 2)
    assert result(fight) == "players"


def test_an_escorted_unit_can_walk_by_itself():
    fight = fight_for({"kind": "escort", "unit": "A", "zones": ["goal"], "follows": False, "wins": True})
    fight.do("move", "A", path=[(1, 0), (2, 0)])
    assert result(fight) == "players"


def test_a_routed_unit_is_defeated_and_a_reserve_is_not():
    fight = fight_for({"kind": "destroy", "required": True}, ruleset="swn", C={"at": (2, 9), "arrives": 2})
    fight.do("set_condition", units=["B"], condition="routed")
    assert result(fight) is None
    assert fight.view(PLAYER).mission.objectives[0].progress == "1 defeated."
    pass_rounds(fight)
    defeat(fight, "C")
    assert result(fight) == "players"


@pytest.mark.parametrize(("fallen", "winner"), [("AP", "enemies"), ("BC", "players")])
def test_optional_points_do_not_change_who_wins_a_wipe_out(fallen, winner):
    fight = fight_for(REACH | {"points": 3}, BOSS | {"points": 1}, A=(2, 0))
    defeat(fight, *fallen)
    assert result(fight) == winner


def test_a_score_can_win_at_once():
    hold = {
        "id": "hold",
        "kind": "hold",
        "side": None,
        "zones": ["goal"],
        "judged": "each_round",
        "points": 2,
    }
    fight = mission_fight({"objectives": [hold], "score_to_win": 4}, GOAL, A=(2, 0), B=(0, 9))
    pass_rounds(fight, 5)
    assert (result(fight), fight.state.turn.round) == ("players", 2)


def test_the_gm_overrides_a_score_a_status_and_the_winner():
    fight = fight_for(REACH | {"points": 2, "wins": True}, ends_itself=False)
    fight.do("set_score", side="enemies", points=5)
    fight.do("rule_objective", objective="o0", status="met")
    assert fight.view(PLAYER).mission.scores == {"players": 2, "enemies": 5}
    assert fight.view().gm.decided == "The players win: Reach the hatch."
    fight.do("rule_objective", objective="o0", status=None)
    assert (statuses(fight), fight.view().gm.decided) == (["open"], None)
    assert "Only the GM" in fight.refusal("set_score", side="players", points=9, by=PLAYER)
    assert 'side "pirates"' in fight.refusal("end_combat", winner="pirates")
    fight.do("end_combat", draw=True)
    assert (result(fight), fight.view(PLAYER).mission.result) == ("draw", "The GM calls it a draw.")


def test_the_gm_can_name_the_winner_of_a_fight_with_no_mission():
    fight = mission_fight(None, **UNITS)
    fight.do("end_combat", winner="enemies")
    assert result(fight) == "enemies"


def test_editing_the_mission_in_mid_fight_keeps_what_was_done():
    fight = fight_for(REACH | {"points": 2}, A=(2, 0))
    fight.do("place", "A", at=(0, 0))
    fight.do("set_mission", mission={"objectives": [REACH | {"id": "o0", "points": 5, "title": "Out"}]})
    assert fight.view().mission.scores["players"] == 5


def test_a_secret_objective_shows_nowhere_until_it_is_revealed():
    fight = fight_for(REACH | {"secret": True, "points": 2}, EXTRACT | {"secret": True}, BOSS)
    fight.do_as(PLAYER, "move", "A", path=[(1, 0), (2, 0)])
    view = fight.view(PLAYER)
    assert (view.zones, view.mission.scores, len(view.mission.objectives)) == ((), {}, 1)
    assert view.undo is not None
    assert "leave_map" not in [offer.id for offer in fight.ask("offers", PLAYER, unit="A").offers]
    assert "hatch" not in " ".join(fight.log(PLAYER))
    fight.do("rule_objective", objective="o0", secret=False)
    assert fight.view(PLAYER).mission.scores["players"] == 2


def test_a_secret_objective_that_wins_is_not_named():
    fight = fight_for(REACH | {"secret": True, "wins": True, "side": "enemies"})
    fight.do("place", "B", at=(2, 0))
    assert fight.view(PLAYER).mission is None
    assert fight.log(PLAYER)[-1] == "The fight is over. The enemies win."
    assert fight.view().mission.result == "The enemies win: Reach the hatch."


def test_a_title_does_not_name_a_hidden_unit_and_a_zone_does_not_show_an_unseen_one():
    hold = {"kind": "hold", "zones": ["goal"], "judged": "each_round"}
    fight = fight_for(BOSS, hold, fog="painted", B={"at": (0, 9), "arrives": 3}, C=(2, 0))
    boss, held = fight.view(PLAYER).mission.objectives
    assert (boss.title, boss.units, held.zones[0].holder) == ("Defeat the target", (), None)


@pytest.mark.parametrize(
    ("objective", "cause"),
    [
        ({"kind": "reach"}, "has no zone"),
        ({"kind": "reach", "zones": ["vault"]}, 'needs the zone "vault"'),
        ({"kind": "destroy", "who": {"units": ["Z"]}}, 'needs the unit "Z"'),
        ({"kind": "protect", "who": {"group": "crew"}}, 'needs the group "crew"'),
        ({"kind": "use", "props": ["lever"]}, 'needs the prop "lever"'),
        ({"kind": "use", "props": ["case"]}, "Case to be a prop that can be used"),
        ({"kind": "survive"}, "needs a round limit"),
    ],
)
def test_a_mission_that_cannot_be_played_is_refused_with_the_cause(objective, cause):
    with pytest.raises(BadInput, match=f"mission: .*{cause}"):
        fight_for(objective, props=[CASE])
    fight = fight_for(REACH, props=[CASE], start=False)
    assert cause in fight.refusal("set_mission", mission={"objectives": [objective | {"id": "new"}]})


def test_what_the_mission_needs_cannot_be_removed_until_it_has_served():
    fight = fight_for(REACH, BOSS)
    assert fight.refusal("configure", zones=[]) == (
        "The objective “Reach the hatch” needs the hatch. Change the mission first."
    )
    assert "“Defeat B” needs B." in fight.refusal("remove_units", units=["B"])
    defeat(fight, "B")
    fight.do("remove_units", units=["B"])
    assert statuses(fight) == ["open", "met"]


def test_a_side_with_no_units_stops_the_start():
    fight = fight_for(REACH | {"side": "pirates"}, start=False)
    assert 'the side "pirates", which has no units' in fight.refusal("start_combat")
    assert len(fight.view().gm.mission.problems) == 1


def test_an_undecided_mission_goes_on_in_the_next_fight_and_a_spent_one_does_not():
    fight = fight_for(REACH | {"required": True}, BOSS | {"required": True})
    fight.do("place", "A", at=(2, 0))
    fight.do("end_combat")
    fight.do("start_combat")
    assert statuses(fight) == ["met", "open"]
    defeat(fight, "B")
    fight.do("start_combat")
    assert (fight.state.phase, fight.state.mission) == ("running", None)


def test_a_copy_and_a_file_keep_the_mission_and_bring_back_those_who_left():
    fight = fight_for(EXTRACT, GUARD | {"secret": True}, A=(2, 0))
    fight.do("leave_map", "A")
    written = json.loads(scenario_file(fight.ruleset, fight.state))
    for state in (
        copies.for_preparing(fight.ruleset, fight.state),
        scenario_from(as_json(written), "f").state,
    ):
        assert (state.mission, state.progress, state.units["A"].hidden) == (
            fight.state.mission,
            Progress(),
            False,
        )


def goals(fight, unit):
    side = fight.unit(unit).side
    return goals_for(Scene(fight.ruleset, known_state(fight.scene, side)), fight.unit(unit))


def test_goals_come_from_what_the_side_knows():
    fight = fight_for(REACH | {"secret": True, "side": "enemies", "wins": True}, BOSS)
    assert [(each.kind, each.unit) for each in goals(fight, "A").goals] == [("attack", "B")]
    assert [(each.kind, each.unit) for each in goals(fight, "C").goals] == [("stand", None), ("guard", "B")]


def test_goals_in_an_escort():
    fight = mission_fight("escort", GOAL, A=(0, 0), B=(0, 9))
    assert [each.kind for each in goals(fight, "A").goals] == ["lead"]
    assert ([each.kind for each in goals(fight, "B").goals], goals(fight, "B").spare) == (
        ["join"],
        {"objective"},
    )
    fight.do("move", "A", path=[(1, 0), (2, 0)])
    assert [each.kind for each in goals(fight, "A").goals] == ["leave"]


@pytest.mark.parametrize("mission", [None, [{"kind": "destroy", "required": True}]])
def test_the_gm_can_change_the_winner_after_the_end(mission):
    fight = mission_fight(mission, A=(0, 0), B=(5, 0))
    defeat(fight, "B")
    fight.do("move", "A", path=[(1, 0)])
    assert result(fight) == "players"
    assert fight.refusal("end_combat") == "There is no fight to end."
    assert fight.refusal("end_combat", by=PLAYER, draw=True) == "Only the GM can do that."
    fight.do("end_combat", winner="enemies")
    assert (result(fight), fight.unit("A").at) == ("enemies", (1, 0))
    assert fight.log(PLAYER, last=1) == ["The result is changed. The GM gives the win to the enemies."]
    fight.do("end_combat", draw=True)
    assert (result(fight), fight.state.progress.verdict.how) == ("draw", "The GM calls it a draw.")
    fight.do("undo")
    assert result(fight) == "enemies"
