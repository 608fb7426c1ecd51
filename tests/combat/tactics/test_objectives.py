import pytest

from combat.hexes.coords import Hex
from combat.tactics.policy import Policy
from tests.combat.tactics.playing import DUMMIES, GAMES, GUNS, play_out, play_turn, verbs
from tests.support.fights import scenario

pytestmark = pytest.mark.parametrize("game", GAMES)
# Three rooms in a row, with a shut door between each two.
SHIP = """
    . . . . . . . . . . . .
     . . . . . . . . . . . .
    . . . . . . . . . . . .
"""
ROOMS = {"rooms": ["a a a a b b b b c c c c", " a a a a b b b b c c c c", "a a a a b b b b c c c c"]}


def zone(q, r, name="goal", radius=1):
    return {"kind": "objective", "id": name, "hexes": list(Hex(q, r).within(radius))}


def mission(*objectives):
    return {
        "objectives": [{"id": f"o{index}", "required": True} | each for index, each in enumerate(objectives)]
    }


def doors(**second):
    return [
        {"at": [3, 1], "direction": 0, "kind": "door"},
        {"at": [7, 1], "direction": 0, "kind": "door"} | second,
    ]


def fight_of(game, drawing=None, **fields):
    """The players' units are armed, and the enemies are dummies. A place alone describes a unit."""
    letters = [name for name in fields if name.isupper()]
    for letter in letters:
        unit = fields[letter] if isinstance(fields[letter], dict) else {"at": fields[letter]}
        fields[letter] = {"sheet": (GUNS if letter in "APQR" else DUMMIES)[game]} | unit
    return scenario(
        drawing, ruleset=game, ends_itself=True, **{"turns": letters, "map": {"radius": 12}} | fields
    )


def test_it_spreads_over_the_zones_and_stays_in_them(game):
    zones = [zone(-4, 0, "west"), zone(0, 4, "south"), zone(0, -4, "north")]
    fight = fight_of(
        game,
        A=[0, 0],
        P=[1, 0],
        Q=[0, 1],
        B=[12, -6],
        mission="control",
        zones=zones,
        fog="sight",
        map={"radius": 12, "sight_range": 3},
    )
    play_out(fight, rounds=3)
    assert [sum(fight.unit(key).at in each["hexes"] for key in "APQ") for each in zones] == [1, 1, 1]


def test_the_attack_only_policy_ignores_them(game):
    fight = fight_of(game, A=[0, 0], B=[4, 0], mission="control", zones=[zone(-4, 0)])
    play_turn(fight, Policy.ATTACK_ONLY)
    assert fight.unit("A").at not in zone(-4, 0)["hexes"]


def test_it_contests_a_zone_that_the_enemy_holds(game):
    fight = fight_of(game, A=[0, 0], B=[5, 0], C=[-12, 0], mission="control", zones=[zone(5, 0)])
    play_turn(fight)
    assert fight.unit("A").at in zone(5, 0)["hexes"]


def test_it_fights_while_there_is_time_and_is_in_the_zone_at_the_end(game):
    tough = {"swn": {"hp": 500}, "lancer": {"hp": 500}, "mecha": {"locations": {"torso": {"kills": 200}}}}[
        game
    ]
    hold = mission({"kind": "hold", "zones": ["goal"]})
    fight = fight_of(
        game,
        A=[0, 0],
        B={"at": [2, 0], "sheet": DUMMIES[game] | tough},
        mission=hold,
        zones=[zone(-11, 0)],
        round_limit=6,
    )
    assert "attack" in verbs(play_turn(fight))
    assert fight.unit("A").at.q > -6
    play_out(fight)
    assert (fight.state.winner, fight.unit("A").at in zone(-11, 0)["hexes"]) == ("players", True)


def test_it_reaches_a_zone(game):
    fight = fight_of(
        game, A=[0, 0], B=[12, 0], mission=mission({"kind": "reach", "zones": ["goal"]}), zones=[zone(-10, 0)]
    )
    play_out(fight, rounds=3)
    assert fight.state.winner == "players"


@pytest.mark.parametrize("sitrep", ["escort", "extraction"])
def test_it_brings_the_objective_out(game, sitrep):
    zones = [zone(-7, 0, "far"), *[zone(1, 0, "home")] * (sitrep == "extraction")]
    fight = fight_of(game, A=[0, 0], P=[0, 1], B=[12, -12], mission=sitrep, zones=zones)
    assert "leave_map" in verbs(play_out(fight))
    assert fight.state.winner == "players"


def test_it_leads_an_escorted_unit_all_the_way_into_the_zone(game):
    escort = mission({"kind": "escort", "unit": "Q", "zones": ["goal"]})
    fight = fight_of(game, A=[0, 0], Q=[1, 0], B=[12, -12], mission=escort, zones=[zone(-6, 0)])
    play_out(fight, rounds=5)
    assert fight.state.winner == "players"


def test_the_enemy_halts_the_objective_and_does_not_harm_it(game):
    armed = {"at": [4, 0], "sheet": GUNS[game]}
    fight = fight_of(
        game,
        B=armed,
        A=[-12, 0],
        mission="escort",
        zones=[zone(11, -11)],
        units=[{"id": "objective", "side": "players", "at": [0, 0]}],
    )
    played = play_turn(fight)
    assert fight.unit("B").at.distance(fight.unit("objective").at) == 1
    assert "objective" not in [each.get("target") for each in played]


def test_it_uses_a_prop_before_it_leaves(game):
    both = mission({"kind": "use", "props": ["console"]}, {"kind": "extract", "zones": ["goal"]})
    console = {"id": "console", "name": "Console", "at": [-8, 0], "use": "Download"}
    fight = fight_of(game, A=[0, 0], P=[1, 0], B=[12, -12], mission=both, zones=[zone(0, 0)], props=[console])
    done = [verb for verb in verbs(play_out(fight)) if verb in ("use_prop", "leave_map")]
    assert (done, fight.state.winner) == (["use_prop", "leave_map", "leave_map"], "players")


def test_it_carries_a_prop_out(game):
    carry = mission({"kind": "extract", "zones": ["goal"], "prop": "core"})
    core = {"id": "core", "name": "Core", "at": [-8, 0], "portable": True}
    fight = fight_of(game, A=[0, 0], P=[1, 0], B=[12, -12], mission=carry, zones=[zone(0, 0)], props=[core])
    assert "take_prop" in verbs(play_out(fight))
    assert fight.state.winner == "players"


def test_it_tests_recons_zones_and_holds_the_true_one(game):
    recon = mission({"kind": "hold", "zones": ["a", "b", "c"], "decoys": True, "true_zone": "c"})
    zones = [zone(-3, 0, "a"), zone(0, -3, "b"), zone(-5, 5, "c")]
    fight = fight_of(
        game,
        A=[0, 0],
        P=[0, -1],
        B=[12, -6],
        mission=recon,
        zones=zones,
        round_limit=6,
        fog="sight",
        map={"radius": 12, "sight_range": 3},
    )
    assert "test_zone" in verbs(play_out(fight))
    assert fight.state.winner == "players"


def test_it_attacks_the_target_rather_than_a_nearer_enemy(game):
    fight = fight_of(
        game, A=[0, 0], B=[2, 0], C=[-4, 0], mission=mission({"kind": "destroy", "who": {"units": ["C"]}})
    )
    assert next(each["target"] for each in play_turn(fight) if each["do"] in ("attack", "charge")) == "C"


def test_it_guards_its_ward_who_keeps_back(game):
    protect = mission({"kind": "protect", "who": {"units": ["Q"]}})
    fight = fight_of(
        game, A=[0, 0], Q={"at": [-7, 0], "sheet": {}}, B=[12, 0], mission=protect, round_limit=4
    )
    play_out(fight, rounds=3)
    assert fight.unit("A").at.distance(fight.unit("Q").at) <= 2
    assert fight.unit("Q").at.q <= -7


@pytest.mark.parametrize("must_also_win", [False, True])
def test_it_keeps_its_distance_if_it_only_has_to_survive(game, must_also_win):
    survive = mission({"kind": "survive"}, *[{"kind": "destroy"}] * must_also_win)
    fight = fight_of(game, A={"at": [0, 0], "sheet": {}}, B=[12, 0], mission=survive, round_limit=4)
    play_turn(fight)
    assert (fight.unit("A").at.distance(Hex(12, 0)) < 12) == must_also_win


def test_it_outnumbers_the_enemy_in_a_gauntlets_zone(game):
    unarmed = {"sheet": {"weapons": []}}
    units = {"A": unarmed | {"at": [-4, 0]}, "P": unarmed | {"at": [-4, 1]}, "B": [4, 0], "C": [-12, 0]}
    fight = fight_of(game, **units, mission="gauntlet", zones=[zone(4, 0, radius=2)], round_limit=3)
    play_out(fight)
    assert fight.state.winner == "players"


def test_the_enemy_overruns_a_holdouts_zone(game):
    raiders = {key: {"at": [4, -row], "sheet": {"weapons": []}} for row, key in enumerate("BCDE")}
    away = {"at": [-12, 0], "sheet": DUMMIES[game]}
    fight = fight_of(game, **raiders, A=away, mission="holdout", zones=[zone(8, 0, radius=2)], round_limit=2)
    play_out(fight)
    assert (fight.state.winner, fight.scene.defeated(fight.unit("A"))) == ("enemies", False)


def test_it_spares_an_enemy_that_must_be_taken_alive(game):
    alive = mission({"kind": "protect", "who": {"units": ["B"]}})
    fight = fight_of(game, A=[0, 0], B=[2, 0], C=[-3, 0], mission=alive, round_limit=2)
    assert {each["target"] for each in play_out(fight) if each.get("unit") == "A" and each.get("target")} == {
        "C"
    }


def test_it_searches_a_dark_ship_and_wakes_the_last_room(game):
    ship = ROOMS | {"edges": doors(), "dark": True}
    sleeper = {"at": [11, 0], "dormant": True, "group": "crew"}
    fight = fight_of(
        game, SHIP, A={"at": [0, 0], "light": 2}, B=sleeper, map=ship, fog="sight", round_limit=30
    )
    play_out(fight, rounds=20)
    assert fight.state.winner == "players"


def test_it_opens_a_door_that_an_unseen_enemy_stands_behind(game):
    reach = mission({"kind": "reach", "zones": ["goal"]})
    ship, goal = ROOMS | {"edges": doors()}, zone(10, 1, radius=0)
    fight = fight_of(game, SHIP, A=[3, 1], B=[4, 1], map=ship, mission=reach, zones=[goal], fog="sight")
    assert verbs(play_turn(fight))[0] == "door"


def test_it_goes_after_an_enemy_who_contests_its_zone_from_behind_a_wall(game):
    hold = mission({"kind": "hold", "zones": ["goal"]})
    ship, goal = ROOMS | {"edges": doors()}, {"kind": "objective", "id": "goal", "hexes": [[2, 0], [5, 0]]}
    fight = fight_of(game, SHIP, A=[2, 0], B=[5, 0], map=ship, mission=hold, zones=[goal], round_limit=12)
    play_out(fight)
    assert fight.state.winner == "players"


@pytest.mark.parametrize(
    ("door", "props", "verb"),
    [
        ({"lock": {"check": {"approach": "force", "difficulty": "easy"}}}, [], "pick_lock"),
        ({"lock": {"key": "Keycard"}}, [{"name": "Keycard", "at": [0, 2], "portable": True}], "take_prop"),
        ({"material": "plywood"}, [], "attack"),
    ],
    ids=["check", "key", "breakable"],
)
def test_it_gets_through_a_locked_door(game, door, props, verb):
    ship = ROOMS | {"edges": doors(kind="locked_door", **door)}
    reach = mission({"kind": "reach", "zones": ["goal"]})
    fight = fight_of(
        game, SHIP, A=[2, 1], map=ship, mission=reach, zones=[zone(10, 1, radius=0)], props=props
    )
    assert verb in verbs(play_out(fight, rounds=20))
    assert fight.state.winner == "players"


def test_a_secret_objective_changes_nothing_that_the_players_side_does(game):
    secret = mission({"kind": "reach", "zones": ["goal"], "secret": True, "required": False, "points": 5})
    west, south = (
        play_turn(fight_of(game, A=[0, 0], B=[12, 0], mission=secret, zones=[at]))
        for at in (zone(-4, 0), zone(0, 4))
    )
    assert west == south
