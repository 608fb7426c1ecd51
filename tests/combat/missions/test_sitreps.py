import pytest

from combat.scenarios.errors import BadInput
from combat.scenarios.referee import refereed
from combat.scenarios.scenario import scenario_from
from tests.support.fights import PLAYER, SPECTATOR
from tests.support.missions import GAMES, defeat, mission_fight, pass_rounds, result, zone

FOUR = [zone(key, (q, 0), (q, 1)) for key, q in zip("abcd", (0, 4, 8, 12), strict=True)]
YARD = [zone("yard", *((q, 0) for q in range(8)))]
EXIT = [zone("exit", (3, 0), (4, 0))]
FAR = (0, 9)


def npc(at, template):
    return {"at": at, "sheet": {"npc": {"templates": [template]}}}


def escort(ruleset="lancer", **fields):
    """The objective starts behind A."""
    return mission_fight("escort", EXIT, ruleset=ruleset, **{"A": (0, 0), "B": FAR} | fields)


@pytest.mark.parametrize("game", GAMES)
def test_control_scores_one_more_for_all_four_and_lasts_six_rounds(game):
    fight = mission_fight("control", FOUR, ruleset=game, A=(0, 0), P=(4, 0), Q=(8, 0), R=(12, 0), B=FAR)
    pass_rounds(fight, 5)
    assert (result(fight), fight.view(PLAYER).mission.scores) == (None, {"players": 25, "enemies": 0})
    pass_rounds(fight)
    assert result(fight) == "players"
    assert fight.log(PLAYER)[-1] == "The fight is over. The players win on points, 30 to 0."
    assert fight.state.turn.round == 6


def test_control_is_drawn_on_a_tie():
    fight = mission_fight("control", FOUR, round_limit=1, A=(0, 0), B=(4, 0))
    pass_rounds(fight)
    assert result(fight) == "draw"


@pytest.mark.parametrize(
    "other",
    [{"hidden": True}, {"arrives": 3}, {"sheet": {"kind": "deployable"}}, {"dormant": True, "at": (12, 0)}],
)
def test_only_a_unit_in_the_fight_holds_or_contests(other):
    walls = [{"at": (12, 0), "direction": side} for side in range(6)]
    fight = mission_fight("control", FOUR, map={"edges": walls}, A=(0, 0), B=FAR, C={"at": (0, 1)} | other)
    pass_rounds(fight)
    assert fight.view().mission.scores == {"players": 1, "enemies": 0}


def test_a_large_unit_is_in_a_zone_that_it_overlaps():
    fight = mission_fight("control", FOUR, A=(0, 0), B={"at": (5, 0), "sheet": {"size": 3}})
    assert [each.holder for each in fight.view().mission.objectives[0].zones] == [
        "players",
        "enemies",
        None,
        None,
    ]


def test_the_result_stands_when_the_gm_plays_on_and_rounds_can_still_be_added():
    fight = mission_fight("control", FOUR, round_limit=1, ends_itself=False, A=(0, 0), B=FAR)
    pass_rounds(fight)
    assert fight.view().gm.decided == "The players win on points, 1 to 0."
    fight.do("configure", round_limit=2)
    assert fight.view().gm.decided is None
    pass_rounds(fight)
    fight.do("place", "B", at=(4, 0))
    fight.do("place", "A", at=(0, 5))
    pass_rounds(fight, 3)
    fight.do("end_combat")
    assert (result(fight), fight.view().mission.scores) == ("players", {"players": 2, "enemies": 0})


def test_wiping_out_the_leader_leaves_the_points_to_be_earned():
    fight = mission_fight("control", FOUR, A=FAR, B=(0, 0))
    pass_rounds(fight)
    defeat(fight, "B")
    assert result(fight) is None
    assert fight.view().gm.mission.if_ended.winner is None
    fight.do("place", "A", at=(4, 0))
    pass_rounds(fight, 2)
    assert result(fight) == "players"


def test_a_lead_that_cannot_be_caught_outlasts_a_wipe_out():
    fight = mission_fight("control", FOUR, round_limit=3, A=(0, 0), P=(4, 0), Q=(8, 0), R=(12, 0), B=FAR)
    pass_rounds(fight, 2)
    defeat(fight, *"APQR")
    assert result(fight) == "players"


@pytest.mark.parametrize(
    ("inside", "winner", "points"), [(3, "players", 1), (4, "enemies", 0), (5, "enemies", -1)]
)
def test_holdout_takes_a_point_for_each_enemy_inside(inside, winner, points):
    enemies = {letter: npc((index + 1, 0), "grunt") for index, letter in enumerate("BCDEF"[:inside])}
    fight = mission_fight("holdout", YARD, round_limit=1, A=FAR, **enemies)
    pass_rounds(fight)
    assert (result(fight), fight.view().mission.scores["players"]) == (winner, points)


@pytest.mark.parametrize(("fallen", "winner"), [("A", "enemies"), ("B", "players")])
def test_holdout_goes_to_the_side_that_is_left(fallen, winner):
    fight = mission_fight("holdout", YARD, A=(0, 0), B=FAR)
    defeat(fight, fallen)
    assert result(fight) == winner


def test_ending_early_awards_nothing_that_is_judged_at_the_end():
    fight = mission_fight("holdout", YARD, A=(0, 0), B=FAR)
    fight.do("end_combat")
    assert fight.view(PLAYER).mission.result == "The fight ended before the mission was decided."
    assert fight.state.winner is None


@pytest.mark.parametrize(
    ("templates", "winner"),
    [
        (["veteran"], "players"),
        (["veteran", "veteran"], "enemies"),
        (["elite"], "enemies"),
        (["ultra"], "enemies"),
        (["veteran", "grunt", "grunt", "grunt"], "players"),
        (["veteran", "grunt", "grunt", "grunt", "grunt"], "enemies"),
    ],
)
def test_gauntlet_weighs_the_enemy(templates, winner):
    enemies = {"BCDEF"[index]: npc((index + 2, 0), each) for index, each in enumerate(templates)}
    fight = mission_fight("gauntlet", YARD, round_limit=1, A=(0, 0), P=(1, 0), **enemies)
    pass_rounds(fight)
    assert (result(fight), fight.view().mission.scores) == (winner, {})


def test_gauntlet_is_not_won_from_outside():
    fight = mission_fight("gauntlet", YARD, A=FAR, B=(0, 0))
    defeat(fight, "B")
    assert result(fight) is None
    fight.do("place", "A", at=(3, 0))
    assert result(fight) == "players"


@pytest.mark.parametrize("game", GAMES)
def test_the_objective_follows_and_is_extracted(game):
    fight = escort(game)
    assert "objective" not in fight.state.turn.order
    assert "must stand in the exit" in fight.refusal("leave_map", "A")
    start = fight.unit("objective").at
    fight.do("move", "A", path=[(1, 0), (2, 0), (3, 0)])
    assert fight.unit("objective").at == (start.q + 3, start.r)
    assert result(fight) is None
    fight.do_as(PLAYER, "leave_map", "A")
    assert result(fight) == "players"
    assert fight.view(PLAYER).mission.left == ("A", "Objective")
    assert set(fight.view(PLAYER).units) == {"A", "B", "objective"}


@pytest.mark.parametrize("game", GAMES)
def test_a_destroyed_objective_is_a_draw_and_running_out_of_time_loses(game):
    fight = escort(game)
    defeat(fight, "objective")
    assert result(fight) == "draw"
    fight = escort(game)
    pass_rounds(fight, 7)
    assert result(fight) is None
    pass_rounds(fight)
    assert result(fight) == "enemies"


def test_the_objective_has_the_figures_of_the_rules():
    sheet = escort().sheet("objective")
    assert (sheet.size, sheet.hp, sheet.evasion, sheet.e_defense, sheet.armor) == (1, 10, 10, 10, 0)


def with_objective(at, **fields):
    sheet = {"kind": "deployable"} if fields.get("ruleset", "lancer") == "lancer" else {}
    return escort(units=[{"id": "objective", "side": "players", "at": at, "sheet": sheet}], **fields)


def test_the_objective_halts_while_both_sides_touch_it():
    fight = with_objective((0, 1), B=(1, 2))
    fight.do("move", "A", path=[(1, 0), (2, 0), (3, 0)])
    assert fight.unit("objective").at == (1, 1)


def test_the_enemy_can_lead_it_too_and_nobody_who_arrives_in_mid_turn():
    fight = with_objective((0, 8))
    fight.do("place", "A", at=(0, 7))
    fight.do("move", "A", path=[(0, 6), (0, 5)])
    assert fight.unit("objective").at == (0, 8)
    fight.do("end_turn")
    fight.do("move", "B", path=[(0, 10)])
    assert fight.unit("objective").at == (0, 9)


@pytest.mark.parametrize(("game", "verb"), [("lancer", "boost"), ("swn", "move")])
def test_it_follows_only_the_standard_move(game, verb):
    fight = with_objective((-1, 0), ruleset=game)
    fight.do("move", "A", path=[(1, 0)])
    fight.do(verb, "A", path=[(2, 0)])
    assert fight.unit("objective").at == (0, 0)


def test_it_follows_through_a_doorway_in_single_file():
    walls = [
        {"at": (0, r), "direction": side} for r in range(-3, 4) for side in (0, 1) if (r, side) != (0, 0)
    ]
    fight = with_objective((0, 1), map={"edges": walls})
    fight.do("move", "A", path=[(1, 0), (2, 0), (3, 0)])
    assert fight.unit("objective").at == (2, 0)


def test_leaving_without_the_objective_loses_once_nobody_is_left():
    fight = with_objective((3, 1), A=(3, 0), B=(3, 2), P=(4, 0))
    fight.do("leave_map", "A")
    assert (result(fight), fight.state.turn.active) == (None, "B")
    assert not fight.unit("objective").hidden
    fight.do("end_turn")
    fight.do("leave_map", "P")
    assert result(fight) == "enemies"


def test_an_area_does_not_find_a_unit_that_has_left():
    bomb = {"name": "bomb", "range": 20, "pattern": {"shape": "blast", "size": 1}, "damage": {"kinetic": "3"}}
    fight = with_objective((-5, 0), A=(3, 0), B={"at": FAR, "sheet": {"weapons": [bomb]}}, P=(4, 0))
    fight.do("leave_map", "A")
    report = fight.do("attack", "B", weapon="bomb", aim=(3, 0))
    assert [attack["target"] for attack in report["attacks"]] == ["P"]


def test_killing_everyone_does_not_extract_the_objective():
    fight = escort()
    defeat(fight, "B")
    assert result(fight) is None


@pytest.mark.parametrize(
    ("zones", "exit_has"),
    [
        ([zone("far", (9, 0)), zone("home", (0, 0))], (0, 0)),
        ([zone("far", (9, 0)), zone("", (0, 0), (-4, 0), kind="deployment")], (-4, 0)),
        ([zone("far", (9, 0))], (1, 0)),
        ([zone("home", (0, 0))], (0, 0)),
    ],
)
def test_extraction_puts_the_objective_across_the_map_and_the_exit_with_the_players(zones, exit_has):
    fight = mission_fight("extraction", zones, A=(0, 0), B=FAR)
    (exit_zone,) = (each for each in fight.state.zones if each.id in fight.state.mission.objectives[0].zones)
    assert exit_has in exit_zone.hexes
    assert fight.unit("objective").at.distance(fight.unit("A").at) >= 9
    assert fight.state.settings.round_limit == 10


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("face", "winner"), [(1, "players"), (2, "enemies")])
def test_recon_is_won_in_the_true_zone_which_a_full_action_tests(game, face, winner):
    fight = mission_fight(
        "recon", FOUR, ruleset=game, round_limit=1, dice={"true_zone": [face]}, A=(0, 0), B=FAR
    )
    assert [each.true for each in fight.view(PLAYER).mission.objectives[0].zones] == [None] * 4
    assert not any("true zone" in line for line in fight.log(PLAYER))
    fight.do_as(PLAYER, "test_zone", "A")
    known = [each.true for each in fight.view(SPECTATOR).mission.objectives[0].zones]
    assert known == ([True, False, False, False] if face == 1 else [False, None, None, None])
    fight.do("place", "A", at=(4, 0))
    assert fight.refusal("test_zone", "A")
    fight.do("place", "A", at=(0, 0))
    pass_rounds(fight)
    assert result(fight) == winner


@pytest.mark.parametrize("name", ["control", "escort", "extraction", "gauntlet", "holdout", "recon"])
def test_a_sitrep_without_a_zone_is_refused(name):
    with pytest.raises(BadInput, match=r'mission: \w+ is played on zones of the kind "objective"'):
        mission_fight(name, A=(0, 0), B=FAR)


def test_the_referee_prints_the_outcome_with_or_without_a_mission():
    units = [{"id": "a", "side": "players", "at": [0, 0]}, {"id": "b", "side": "pirates", "at": [0, 5]}]
    plain = {"ruleset": "swn", "turns": ["a", "b"], "units": units, "script": [{"do": "end_turn"}] * 2}
    control = plain | {"mission": "control", "zones": [{"kind": "objective", "hexes": [[0, 0]]}]}
    outcomes = [refereed(scenario_from(each, "test"))["outcome"] for each in (plain, control)]
    assert outcomes == [
        {"over": False, "winner": None, "scores": {}},
        {"over": False, "winner": None, "scores": {"players": 1, "pirates": 0}},
    ]


def escorting(objective, **fields):
    units = [{"id": "objective", "side": "players", "at": objective}]
    return mission_fight("escort", [zone("exit", (9, 0))], A=(0, 0), units=units, **{"B": (-9, 0)} | fields)


@pytest.mark.parametrize("hazard", ["", "coolant"])
@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_a_hazard_harms_the_objective_that_follows_into_it(game, hazard):
    hexes = [{"at": [0, r], "terrain": "hazard", "hazard": hazard} for r in range(-3, 4)]
    ground = {"hexes": hexes, "hazards": [{"name": "coolant", "damage": "2"}]}
    fight = escorting((-1, 0), ruleset=game, map=ground)
    before = fight.sheet("objective")
    fight.do("move", "A", path=[(1, 0), (2, 0)], dice={"check": [1]})
    assert [entry.harm.target for entry in fight.commits[-1].entries if entry.harm] == ["objective"]
    assert fight.sheet("objective") != before
    assert (fight.unit("A").at, fight.unit("objective").at) == ((2, 0), (1, 0))


def test_the_objective_goes_round_a_hazard_if_it_can():
    fight = escorting((0, -1), map={"hexes": [{"at": [1, -1], "terrain": "hazard"}]})
    fight.do("move", "A", path=[(1, 0)])
    assert fight.unit("objective").at == (0, 0)


@pytest.mark.parametrize("game", GAMES)
def test_a_leader_does_not_end_on_an_objective_that_was_halted_ahead_of_it(game):
    fight = escorting((1, 0), ruleset=game, B=(3, 0))
    fight.do("move", "A", path=[(1, 0), (2, 0)])
    assert (fight.unit("A").at, fight.unit("objective").at) == ((1, 0), (2, 0))
    assert fight.log(last=1)[-1] == "A stops short."


@pytest.mark.parametrize("status", ["absent", "intangible"])
def test_a_mech_that_is_off_the_field_or_intangible_contests_nothing(status):
    enemy = {"at": (1, 0), "sheet": {"statuses": [status]}}
    fight = mission_fight("control", [zone("z", (0, 0), (1, 0))], A=(0, 0), B=enemy, round_limit=1)
    pass_rounds(fight)
    assert result(fight) == "players"


@pytest.mark.parametrize(("at", "expected"), [((0, 0), "players"), ((3, 0), "draw")])
def test_points_win_control_when_no_enemy_ever_appears(at, expected):
    fight = mission_fight(
        "control", [zone("z", (0, 0))], A=at, B={"at": (5, 0), "hidden": True}, round_limit=1
    )
    pass_rounds(fight)
    assert result(fight) == expected
