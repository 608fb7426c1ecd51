"""Talents, traits, systems and core powers."""

import pytest

from tests.combat.rulesets.lancer.fights import (
    BLADE,
    GUN,
    end_turns,
    gun,
    in_turns,
    lancer,
    mech,
    no_shot,
    odds,
    offered,
    shoot,
    targets,
)
from tests.support.fights import PLAYER


def with_feature(feature, **units):
    feature = feature if isinstance(feature, str) else {"name": "It"} | feature
    return in_turns(A=mech(0, weapons=[gun("1"), BLADE], features=[feature]), B=mech(5, hp=30), **units)


def use(fight, feature="It", **fields):
    return fight.do("use", "A", feature=feature, **fields)


def test_a_feature_with_no_effect_shows_its_text_and_costs_its_action_use_and_heat():
    fight = with_feature({"text": "Sings.", "action": "full", "uses": 2, "heat": 2})
    use(fight)
    assert "no action left" in no_shot(fight)
    (entry,) = next(
        table for table in fight.view(PLAYER).units["A"].card.tables if table.title == "Systems"
    ).rows
    assert (entry.cells, entry.note, fight.sheet("A").heat) == (
        ("It", "Full", "1 of 2 a mission"),
        "Sings.",
        2,
    )


@pytest.mark.parametrize(
    ("per", "after_round", "after_fight"), [("round", 0, 0), ("scene", 1, 0), ("mission", 1, 1)]
)
def test_uses_come_back(per, after_round, after_fight):
    fight = with_feature({"action": "free", "uses": 1, "per": per})
    use(fight)
    assert "no uses left" in fight.refusal("use", "A", feature="It")
    end_turns(fight, 2)
    assert fight.sheet("A").features[0].used == after_round
    fight.do("end_combat")
    assert fight.sheet("A").features[0].used == after_fight


def test_a_protocol_comes_first_and_a_passive_is_never_used():
    fight = with_feature("Redline")
    fight.do("move", "A", path=[[1, 0]])
    assert "start of a turn" in fight.refusal("use", "A", feature="Redline")
    assert "always on" in with_feature({}).refusal("use", "A", feature="It")


def test_bonus_damage_for_the_scene():
    fight = with_feature("Redline")
    use(fight, "Redline")
    end_turns(fight, 4)
    assert shoot(fight, dice={"bonus_damage": [4]}).attack["damage"] == 5
    fight.do("end_combat")
    assert fight.sheet("A").boons == ()


def test_accuracy_for_one_roll_or_until_the_turn_ends():
    fight = with_feature("Steady hands")
    use(fight, "Steady hands")
    assert shoot(fight).attack["modifiers"] == [{"id": "feature", "label": "Steady hands", "value": 1}]
    assert fight.sheet("A").boons == ()
    use(fight, "Steady hands")
    fight.do("end_turn")
    assert fight.sheet("A").boons == ()


def test_a_passive_applies_to_its_kind_of_roll():
    fight = with_feature({"effect": {"accuracy": 1, "applies_to": "melee"}}, C=mech(1))
    assert odds(fight, target="C", weapon="blade").modifier("feature") == 1
    assert odds(fight).modifier("feature") is None


def test_an_ongoing_burst_helps_allies_while_they_are_inside():
    fight = with_feature("Spotting net", P=mech(0, 3, weapons=[GUN]))
    use(fight, "Spotting net")
    assert odds(fight, "P", override=True).modifier("feature") is None
    fight.do("move", "A", path=[[0, 1]])
    assert odds(fight, "P", override=True).modifier("feature") == 1


def test_a_pattern_with_a_save_halves_damage_and_avoids_the_rest():
    effect = {
        "range": 8,
        "pattern": {"shape": "blast", "size": 1},
        "save": "agility",
        "damage": {"energy": "1d6+2"},
    }
    fight = with_feature(
        {"action": "quick", "effect": effect | {"conditions": ["shredded"], "knockback": 1}},
        C=mech(5, 1, hp=30),
    )
    preview = fight.preview_of("use", "A", feature="It", aim=[4, 1])
    assert [each["chance"] for each in preview["attacks"]] == pytest.approx([0.45, 0.45])
    use(fight, aim=[4, 1], dice={"damage": [5], "check": [9, 10]})
    assert (fight.sheet("B").hp, fight.sheet("B").statuses, fight.unit("B").at) == (
        23,
        ("shredded",),
        (6, -1),
    )
    assert (fight.sheet("C").hp, fight.sheet("C").statuses, fight.unit("C").at) == (26, (), (5, 1))


@pytest.mark.parametrize(
    ("lasts", "turns"), [("this_turn", 1), ("targets_next_turn", 2), ("users_next_turn", 3)]
)
def test_a_condition_ends_on_the_right_turn(lasts, turns):
    fight = with_feature(
        {"action": "quick", "effect": {"target": "enemy", "conditions": ["jammed"], "lasts": lasts}}
    )
    use(fight, target="B")
    end_turns(fight, turns - 1)
    assert fight.sheet("B").statuses == ("jammed",)
    fight.do("end_turn")
    assert fight.sheet("B").statuses == ()


def test_a_targeted_feature_checks_side_and_range():
    fight = with_feature("Ward plate", P=mech(0, 6))
    assert "not an ally" in fight.refusal("use", "A", feature="Ward plate", target="B")
    assert "beyond Range 5" in fight.refusal("use", "A", feature="Ward plate", target="P")
    use(fight, "Ward plate", target="A")
    assert fight.sheet("A").overshield == 4


def test_a_tech_attack_feature_rolls_and_recharges():
    fight = with_feature("Static spike")
    shoot(fight, weapon="Static spike")
    assert (fight.sheet("B").heat, fight.sheet("B").statuses) == (1, ("jammed",))
    assert "not recharged" in offered(fight)["attack:Static spike"].refused


def test_a_reaction_is_taken_out_of_turn_once_a_round():
    fight = with_feature({"action": "reaction", "effect": {"overshield": 2}})
    fight.do("end_turn")
    assert offered(fight)["use:It"].refused is None
    fight.do_as(PLAYER, "react", "A", feature="It")
    assert "already used" in fight.refusal("react", "A", feature="It")
    assert "reaction" in with_feature({"action": "quick"}).refusal("react", "A", feature="It")


def test_in_a_scenario_file_a_drone_is_a_unit_that_acts_from_the_next_round():
    fight = with_feature("Gnat drone")
    assert "limit is 3" in fight.refusal("use", "A", feature="Gnat drone", aim=[4, 0])
    use(fight, "Gnat drone", aim=[2, 0])
    end_turns(fight, 4)
    assert (fight.state.turn.round, fight.state.turn.active) == (2, "A-drone")
    assert shoot(fight, "A-drone", weapon="Stinger").attack["damage"] == 2


def test_a_deployable_blocks_takes_no_turn_engages_nobody_and_keeps_no_side_standing():
    fight = lancer(
        "A . B",
        turns=["A", "B"],
        ends_itself=True,
        A=mech(features=["Road block"], npc=True),
        B=mech(weapons=[gun("10")]),
    )
    use(fight, "Road block", aim=[1, 0])
    fight.do("end_turn")
    assert fight.state.turn.order == ("A", "B")
    assert "in the way" in fight.refusal("move", "B", path=[[1, 0]])
    assert shoot(fight, "B", "A").modifier("engaged") is None
    assert fight.state.winner == "enemies"


def test_flight_that_runs_out_ends_in_a_fall():
    fight = with_feature("Jump jets")
    use(fight, "Jump jets")
    fight.do("fly", "A", altitude=3)
    fight.do("end_turn")
    assert (fight.unit("A").altitude, fight.sheet("A").hp) == (0, 7)


@pytest.mark.parametrize(("does", "suggests"), [({"damage": {"burn": 1}}, True), ({"overshield": 2}, False)])
def test_only_a_hostile_pattern_is_steered_towards_enemies(does, suggests):
    fight = with_feature(
        {"action": "quick", "effect": {"range": 8, "pattern": {"shape": "blast", "size": 1}} | does}
    )
    assert bool(fight.ask("aim", unit="A", offer="use:It").suggestions) == suggests


def test_long_text_is_cut_at_a_word_on_the_action_bar():
    fight = lancer(
        A=mech(0, features=[{"name": "Saga", "action": "quick", "text": "reactor " * 40}]), B=mech(5)
    )
    assert offered(fight)["use:Saga"].hint == "reactor " * 11 + "reactor…"


@pytest.mark.parametrize("effect", [{"overshield": 2}, {"target": "enemy", "tech_attack": True}])
@pytest.mark.parametrize(
    ("start", "hidden", "reason"), [(False, False, "not started"), (True, True, "hidden")]
)
def test_a_reaction_needs_the_fight_begun_and_its_user_in_play(effect, start, hidden, reason):
    feature = {"name": "It", "action": "reaction", "effect": effect}
    fight = in_turns(start=start, A=mech(0, hidden=hidden, features=[feature]), B=mech(5))
    (offer,) = (each for each in offered(fight).values() if each.label == "It")
    assert reason in offer.refused


@pytest.mark.parametrize(("attack", "save", "modifier"), [(15, 1, -1), (15, 20, 0), (1, 1, 0)])
def test_a_tech_attack_gives_its_difficulty_on_a_hit_and_a_failed_save(attack, save, modifier):
    effect = {"target": "enemy", "tech_attack": True, "accuracy": -1, "save": "systems"}
    feature = {"name": "It", "action": "quick_tech", "effect": effect}
    fight = in_turns(A=mech(0, features=[feature]), B=mech(5, weapons=[GUN]))
    shoot(fight, weapon="It", dice={"attack": [attack], "check": [save]})
    fight.do("end_turn")
    assert odds(fight, "B", "A").attack["modifier"] == modifier
    end_turns(fight, 2)
    assert odds(fight, "B", "A").attack["modifier"] == 0


@pytest.mark.parametrize(("meant", "attacked"), [("enemy", ["B"]), ("anyone", ["B", "P"])])
def test_a_tech_attack_with_a_pattern_attacks_those_whom_it_is_meant_for(meant, attacked):
    effect = {"target": meant, "tech_attack": True, "pattern": {"shape": "burst", "size": 1}}
    feature = {"name": "It", "action": "quick_tech", "effect": effect}
    fight = lancer(A=mech(0, features=[feature]), B=mech(1), P=mech(-1))
    assert targets(odds(fight, weapon="It", target=None)) == attacked
