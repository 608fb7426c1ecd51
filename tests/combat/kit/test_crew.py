"""Pilots and machines: what holds in both games that have them as two units."""

import msgspec
import pytest

from combat.conformance import checks
from combat.engine.commands import GM, Actor
from combat.engine.turns import reason_to_end
from combat.projection.replays import replay_of
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import Scenario
from combat.tactics.simulation import played_out
from tests.support.fights import PLAYER, SPECTATOR, game, scenario

PERSON = {
    "swn": {"hp": 12, "attack_bonus": 3, "skills": {"gunnery": 2}, "weapons": ["rifle"]},
    "mecha": {
        "scale": "human",
        "reflexes": 8,
        "ma": 2,
        "skills": {"gunnery": 5},
        "weapons": ["Assault rifle"],
    },
}
MACHINE = {
    "swn": {"kind": "vehicle", "needs_pilot": True, "hp": 14, "weapons": ["heavy machine gun"]},
    "mecha": {"needs_pilot": True, "weapons": ["Beam rifle"], "locations": {"torso": {"kills": 4}}},
}
WEAPON = {"swn": "heavy machine gun", "mecha": "Beam rifle"}
ORDER = ["A", "P", "Q", "B", "C"]


@pytest.fixture(params=["swn", "mecha"])
def ruleset(request):
    return request.param


def crews(ruleset, aboard="A", turns=ORDER, **fields):
    """Vex (P) crews A, with Quill (Q) on foot beside it. Cato (C) crews the enemy's B."""
    person, machine = PERSON[ruleset], MACHINE[ruleset]
    units = {
        "A": {"sheet": machine},
        "P": {"name": "Vex", "sheet": person, "aboard": aboard, "controller": PLAYER.seat},
        "Q": {"name": "Quill", "sheet": person},
        "B": {"sheet": machine},
        "C": {"name": "Cato", "sheet": person, "aboard": "B"},
    }
    drawing = """
        . . . . . . . .
         . P . . . . . .
        . Q A . . . B C
         . . . . . . . .
        . . . . . . . .
    """
    described = {key: unit | fields.pop(key, {}) for key, unit in units.items()}
    return scenario(drawing, ruleset=ruleset, turns=turns, **described, **fields)


def wreck(table, unit, **dice):
    for _ in range(40):
        if table.scene.defeated(table.unit(unit)):
            return
        table.do("damage", units=[unit], amount="50", dice=dice)


def turns_until_round(table, last):
    taken = []
    while table.state.turn.round < last:
        taken.append(table.state.turn.active)
        table.do("end_turn")
    return taken


def test_a_machine_rolls_with_its_pilots_figures_and_names_them(ruleset):
    table = crews(ruleset)
    before = table.sheet("A")
    attack = table.preview_of("attack", "A", weapon=WEAPON[ruleset], target="B").attack
    modifiers = {each["label"]: each["value"] for each in attack["modifiers"]}
    expected = {
        "swn": {"Attack bonus (Vex)": 3, "Gunnery skill (Vex)": 2},
        "mecha": {"Reflexes (Vex)": 8, "Gunnery (Vex)": 5},
    }
    assert expected[ruleset].items() <= modifiers.items()
    table.do("attack", "A", weapon=WEAPON[ruleset], target="B")
    assert table.sheet("A").skills == before.skills == {}


def test_a_pilot_aboard_is_off_the_map_and_goes_where_the_machine_does(ruleset):
    table = crews(ruleset)
    boarded_at = table.unit("P").at
    table.do_as(PLAYER, "move", "A", path=[boarded_at])
    view = table.view(PLAYER)
    assert "P" not in view.units
    assert view.units["A"].pilot == "P"
    assert (view.pilots["P"].at, view.pilots["P"].hexes) == (boarded_at, ())
    assert [slot.unit for slot in view.turn.slots] == ["A", "Q", "B"]
    assert table.refusal("attack", "A", weapon=WEAPON[ruleset], target="P") == "Vex is aboard A."
    assert table.refusal("ready", "P") == "Vex is aboard A."
    assert {offer.group for offer in table.ask("offers", PLAYER, unit="P").offers} == {"roll"}
    assert table.do("check", "P")["checks"]
    assert table.ask("sheet", PLAYER, unit="P").sheet["skills"] == PERSON[ruleset]["skills"]


def test_the_pilots_player_commands_the_machine(ruleset):
    table = crews(ruleset, A={"controller": "seat-2"})
    assert table.refusal("end_turn", by=Actor("player", "seat-2", "players")) == "It is not your turn."
    table.do_as(PLAYER, "end_turn")


def test_an_empty_machine_is_inert(ruleset):
    table = crews(ruleset, aboard=None)
    assert turns_until_round(table, 2) == ["P", "Q", "B"]
    assert "without a pilot" in table.refusal("attack", "A", weapon=WEAPON[ruleset], target="B")
    table.do("remove_units", units=["P", "Q"])
    assert reason_to_end(table.scene) == "Only the enemies are left standing."


@pytest.mark.parametrize("verb", ["leave", "eject"])
def test_getting_out_ends_the_turn_and_gives_no_second_one(ruleset, verb):
    table = crews(ruleset)
    table.do_as(PLAYER, verb, "A", at=[2, 1])
    assert (table.unit("P").aboard, table.unit("P").at) == (None, (2, 1))
    assert ("prone" in table.sheet("P").statuses) == (verb == "eject")
    assert turns_until_round(table, 3) == ["Q", "B", "P", "Q", "B"]


def test_boarding_ends_the_turn_and_gives_no_second_one(ruleset):
    table = crews(ruleset, aboard=None, turns=["P", "Q", "A", "B"])
    table.do_as(PLAYER, "board", "P", target="A")
    assert turns_until_round(table, 3) == ["Q", "B", "A", "Q", "B"]


def test_a_machine_handed_on_within_a_round_does_not_act_again(ruleset):
    table = crews(ruleset)
    table.do("leave", "A")
    table.do("board", "Q", target="A")
    assert turns_until_round(table, 2) == ["B"]


def test_whoever_changes_seats_keeps_their_initiative():
    table = crews("swn", turns=None, dice={"initiative": [8, 2, 5]})
    table.do("leave", "A")
    assert turns_until_round(table, 3) == ["Q", "B", "P", "Q", "B"]
    assert table.state.turn.initiative["P"] == 8


def test_the_costs_and_refusals(ruleset):
    table = crews(ruleset)
    assert "limit is 1" in table.refusal("leave", "A", at=[3, 2])
    assert "no room" in table.refusal("leave", "A", at=table.unit("Q").at)
    table.do("attack", "A", weapon=WEAPON[ruleset], target="B", force="miss")
    assert table.refusal("leave", "A").startswith(("Already acted", "That takes both actions"))
    table.do("set_condition", units=["A"], condition="stunned")
    assert "stunned" in table.refusal("eject", "A")
    table.do("set_condition", units=["A"], condition="stunned", on=False)
    table.do("end_turn")
    assert table.refusal("board", "Q", target="A") == "Vex is already aboard A."
    assert "another side" in table.refusal("board", "Q", target="B")
    table.do("undo")
    table.do("eject", "A", at=[3, 2])
    table.do("place", "Q", at=[0, 0])
    assert table.refusal("board", "Q", target="A") == "Quill must be beside A to board it."


def test_before_the_fight_it_is_free_and_from_any_distance(ruleset):
    table = crews(ruleset, start=False)
    offers = {each.id: each for each in table.ask("offers", PLAYER, unit="A").offers}
    assert (offers["leave"].refused, offers["leave"].cost) == (None, "Free")
    table.do_as(PLAYER, "leave", "A")
    table.do("place", "Q", at=[0, 0])
    table.do_as(PLAYER, "board", "Q", target="A")
    table.do("start_combat")
    assert turns_until_round(table, 2) == ["A", "P", "B"]


def test_in_free_play_it_is_free(ruleset):
    table = crews(ruleset, turns="free")
    for _ in range(2):
        table.do_as(PLAYER, "leave", "A")
        table.do_as(PLAYER, "board", "P", target="A")
    assert table.unit("P").aboard == "A"


def test_the_gm_can_change_pilots_and_the_turn_goes_with_each(ruleset):
    table = crews(ruleset)
    table.do("attack", "A", weapon=WEAPON[ruleset], target="B", force="miss")
    table.do("edit_unit", "Q", aboard="A")
    assert (table.unit("P").aboard, table.unit("Q").aboard) == (None, "A")
    assert turns_until_round(table, 2) == ["A", "B"], "Quill has a turn to come, and Vex has had one."


def test_a_pilot_put_on_foot_before_acting_has_the_turn(ruleset):
    table = crews(ruleset)
    table.do("edit_unit", "A", aboard=None)
    assert turns_until_round(table, 2) == ["P", "Q", "B"]


def test_a_machine_joins_the_side_of_whoever_the_gm_puts_in(ruleset):
    table = crews(ruleset)
    table.do("edit_unit", "Q", aboard="B")
    assert (table.unit("B").side, table.unit("C").side, table.unit("C").aboard) == (
        "players",
        "enemies",
        None,
    )
    assert "needs a pilot" in table.refusal("edit_unit", "C", aboard="P")
    assert "not a person" in table.refusal("edit_unit", "B", aboard="A")


def test_removing_a_machine_leaves_its_pilot_where_it_stood(ruleset):
    table = crews(ruleset)
    table.do("place", "A", at=[2, 4])
    table.do("remove_units", units=["A"])
    assert table.unit("P").aboard is None
    assert table.unit("P").at.distance(table.unit("Q").at) > 1
    assert table.state.turn.active == "P"


def test_a_machine_that_no_longer_needs_a_pilot_puts_them_out(ruleset):
    table = crews(ruleset)
    table.do("edit_unit", "A", sheet={"needs_pilot": False})
    assert "Vex is on foot. A's sheet does not say that it needs a pilot." in table.log(last=1)


def test_units_can_be_added_aboard_in_any_order_and_one_with_no_seat_is_put_on_foot(ruleset):
    table = crews(ruleset)
    person = {"at": [0, 4], "sheet": PERSON[ruleset]}
    units = [
        person | {"id": key, "aboard": aboard} for key, aboard in (("x", "van"), ("y", "van"), ("z", "z"))
    ]
    table.do("add_units", units=[*units, {"id": "van", "at": [0, 4], "sheet": MACHINE[ruleset]}])
    assert [table.unit(key).aboard for key in "xyz"] == ["van", None, None]
    assert len({table.unit(key).at for key in ("van", "y", "z")}) == 3
    assert "y is on foot. x is already aboard van." in table.log(last=1)


def test_a_timed_condition_still_ends_on_an_empty_machine(ruleset):
    table = crews(ruleset, aboard=None)
    table.do("set_condition", units=["A"], condition="prone", turns=1)
    turns_until_round(table, 2)
    assert not table.sheet("A").statuses


def test_a_stun_goes_with_the_pilot(ruleset):
    table = crews(ruleset)
    table.do("set_condition", units=["P"], condition="stunned", turns=2)
    assert "stunned" in table.refusal("attack", "A", weapon=WEAPON[ruleset], target="B")
    table.do("edit_unit", "P", aboard=None)
    assert ("stunned" in table.sheet("P").statuses, table.sheet("A").statuses) == (True, ())
    assert [(timer.condition, timer.clock) for timer in table.unit("P").timers] == [("stunned", "P")]


def test_a_machine_whose_pilot_is_down_stops_and_keeps_no_side_standing(ruleset):
    table = crews(ruleset)
    wreck(table, "C")
    assert reason_to_end(table.scene) == "Only the players are left standing."
    assert turns_until_round(table, 2) == ["A", "Q"]


def test_a_wreck_throws_out_a_pilot_who_fights_on(ruleset):
    table = crews(ruleset, ends_itself=True)
    wreck(table, "B", check=[20] if ruleset == "swn" else [1], powerplant=[5])
    assert table.state.phase == "running"
    assert "Cato is thrown from the wreck of B." in table.log(PLAYER)
    assert turns_until_round(table, 2) == ["A", "Q", "C"]


@pytest.mark.parametrize(
    ("fittings", "faces", "hp"), [([], [20], 3), ([], [1, 20], 0), (["escape_pod"], [1, 20], 3)]
)
def test_in_swn_a_physical_save_leaves_a_quarter_or_dying(fittings, faces, hp):
    table = crews("swn", A={"sheet": MACHINE["swn"] | {"abilities": fittings}})
    wreck(table, "A", check=faces)
    assert (table.sheet("P").hp, "dying" in table.sheet("P").statuses) == (hp, hp == 0)
    assert not any("Escape pod" in line for line in table.log())


def test_in_mecha_the_powerplant_explodes_on_a_1():
    table = crews("mecha")
    wreck(table, "A", powerplant=[1], location=[2, 2])
    assert "Vex is killed." in table.log(last=1)


def test_in_mecha_a_flier_must_land_or_be_ejected_from():
    table = crews("mecha", A={"altitude": 3, "sheet": MACHINE["mecha"] | {"flight_ma": 6}})
    assert table.refusal("leave", "A") == "A is in the air. Land first, or eject."
    table.do("eject", "A")
    assert (table.unit("A").altitude, table.unit("P").altitude) == (0, 0)


def test_a_pilots_abilities_work_aboard_and_are_spent_from_their_own_sheet():
    abilities = ["steady_aim", "mind_spike", "trauma_kit", "short_jump"]
    table = crews("swn", turns="free", P={"sheet": PERSON["swn"] | {"abilities": abilities}})
    before = table.sheet("A")
    assert {each.ability for each in table.ask("offers", unit="A").offers} - {None} == {"mind_spike"}
    table.do("use", "A", ability="mind_spike", target="B")
    table.do("attack", "A", weapon=WEAPON["swn"], target="B", switches={"steady_aim": 1}, force="miss")
    assert {key: each.used for key, each in table.sheet("P").ability_usage.items()} == {
        "counter:psi points": 1,
        "steady_aim": 1,
    }
    assert (table.sheet("A").ability_usage, table.sheet("A").counters) == (before.ability_usage, ())


def test_a_pilots_reaction_protects_the_machine():
    table = crews("swn", turns="free", P={"sheet": PERSON["swn"] | {"character_class": "warrior"}})
    assert table.do("attack", "B", weapon=WEAPON["swn"], target="A", dice={"attack": [20]})["prompt"]
    table.do_as(PLAYER, "answer", choice="yes")
    assert (table.sheet("A").hp, table.sheet("P").ability_usage["veterans_luck"].used) == (14, 1)


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_an_enemy_learns_nothing_of_who_is_aboard_until_they_get_out(ruleset, fog):
    table = crews(ruleset, turns=None, fog=fog, C={"id": "cato"})
    table.do(
        "damage", units=["cato"], amount="1", kind="hits" if ruleset == "mecha" else None, dice={"check": [1]}
    )
    table.do("attack", "B", weapon=WEAPON[ruleset], target="A", override=True, force="miss")
    plan = table.preview_of("attack", "A", weapon=WEAPON[ruleset], target="B", override=True)
    for actor in (PLAYER, SPECTATOR, Actor("spectator", sees_through_fog=True)):
        assert b"cato" not in msgspec.json.encode(replay_of(table.ruleset, table.commits, actor)).lower()
        assert b"cato" not in msgspec.json.encode([table.view(actor), table.lines(actor), plan.data]).lower()
    assert table.ask("sheet", PLAYER, unit="cato") == table.ask("sheet", PLAYER, unit="nobody")
    table.do("leave", "B", override=True)
    assert table.view(PLAYER).units["cato"].name == "Cato"


def test_a_pilot_arrives_with_a_hidden_machine(ruleset):
    table = crews(ruleset, A={"arrives": 2})
    assert not table.view(PLAYER).pilots
    assert table.view(GM).pilots
    assert turns_until_round(table, 2) == ["Q", "B"]
    assert (table.state.turn.active, [*table.view(PLAYER).pilots]) == ("A", ["P"])


def test_a_players_move_can_be_taken_back_with_the_pilot_aboard(ruleset):
    table = crews(ruleset)
    start = table.unit("A").at
    table.do_as(PLAYER, "move", "A", path=[[2, 2]])
    table.do_as(PLAYER, "undo")
    assert table.view(PLAYER).pilots["P"].at == start


@pytest.mark.parametrize(
    ("units", "fault"),
    [
        ({"aboard": "Z"}, 'No unit has the id "Z".'),
        ({"aboard": "Q"}, "Quill's sheet does not say that it needs a pilot."),
        ({"Q": {"aboard": "A"}}, "Vex is already aboard A."),
    ],
)
def test_a_scenario_says_why_a_unit_cannot_be_aboard(ruleset, units, fault):
    with pytest.raises(BadInput, match=rf"units\[\d\].aboard: {fault}"):
        crews(ruleset, **units)


def as_scenario(ruleset, **fields):
    abilities = {
        "swn": ["steady_aim", "veterans_luck", "mind_spike"],
        "mecha": ["pool_attack", "second_chance"],
    }
    gifted = {"sheet": PERSON[ruleset] | {"abilities": abilities[ruleset]}}
    table = crews(ruleset, turns=None, start=False, P=gifted, C=gifted, **fields)
    return Scenario("crews", game(ruleset), table.state, {}, ())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "check",
    [
        checks.frames_rebuild_views,
        checks.secrets_leave_no_trace,
        checks.reloading_changes_nothing,
        checks.offers_are_honoured,
    ],
)
def test_the_design_checks_hold(ruleset, check, seed):
    check(as_scenario(ruleset, fog="sight"), seed, 80)


def test_the_autopilot_fights_in_a_machine_and_never_changes_seats(ruleset):
    table = played_out(as_scenario(ruleset), "1")
    entries = [entry for commit in table.commits for entry in commit.entries]
    assert {"A", "B"} & {entry.attack.odds.attacker for entry in entries if entry.attack}
    assert not {" boards ", " climbs out of ", " ejects from "} & {
        word for entry in entries for word in entry.words
    }
