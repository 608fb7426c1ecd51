"""Who acts when, what a turn holds, and each action in it."""

import pytest

from tests.combat.rulesets.lancer.fights import (
    BLADE,
    GUN,
    MISS,
    area,
    duel,
    end_turns,
    gun,
    in_turns,
    lancer,
    mech,
    no_shot,
    odds,
    offered,
    row,
    shoot,
    targets,
)
from tests.support.fights import PLAYER

TURNS = ["A", "B"]


def play(fight, *units):
    for unit in units:
        fight.do("activate", unit)
        fight.do("end_turn")


def test_sides_alternate_and_the_one_that_did_not_end_a_round_opens_the_next():
    fight = lancer(turns=None, A=mech(0), P=mech(0, 2), B=mech(5))
    assert "pick" in fight.refusal("activate", "B")
    play(fight, "P", "B")
    assert "no turn left" in fight.refusal("activate", "P")
    play(fight, "A")
    assert (fight.state.turn.round, fight.state.turn.choosing) == (2, "enemies")


@pytest.mark.parametrize("template", ["elite", "ultra"])
def test_an_elite_or_ultra_has_two_turns(template):
    fight = lancer(turns=None, A=mech(0), P=mech(0, 2), B=mech(5, npc={"templates": [template]}))
    play(fight, "A", "B", "P")
    assert fight.state.turn.round == 1
    play(fight, "B")
    assert fight.state.turn.round == 2


def armed(*weapons, **sheet):
    return in_turns(A=mech(0, weapons=list(weapons), **sheet), B=mech(5, hp=99))


def test_a_turn_is_two_different_quick_actions_or_one_full():
    fight = armed(GUN, gun(name="other"))
    shoot(fight)
    assert "must differ" in no_shot(fight, weapon="other")
    assert "full action" in fight.refusal("stabilize", "A")
    fight.do("lock_on", "A", target="B")
    assert "no action left" in fight.refusal("boost", "A", path=[[1, 0]])
    assert not fight.ask("offers", unit="A").unspent


def test_a_barrage_is_two_different_weapons():
    fight = armed(GUN, gun(name="other"), gun(name="third"))
    shoot(fight, barrage=True)
    assert no_shot(fight)
    shoot(fight, weapon="other")
    assert no_shot(fight, weapon="third")


def test_a_second_weapon_straight_after_a_skirmish_is_offered_as_a_barrage():
    fight = armed(GUN, gun(name="other"))
    shoot(fight)
    assert offered(fight)["attack:other"].cost.startswith("Barrage")
    shoot(fight, weapon="other", barrage=True)
    assert "no action left" in fight.refusal("lock_on", "A", target="B")


def test_moving_gives_up_the_rest_of_a_barrage():
    fight = armed(GUN, gun(name="other"))
    shoot(fight, barrage=True)
    fight.do("move", "A", path=[[1, 0]])
    assert no_shot(fight, weapon="other")


def test_a_superheavy_is_a_whole_barrage():
    fight = armed(gun(size="superheavy"), gun(name="other"))
    shoot(fight)
    assert no_shot(fight, weapon="other")
    end_turns(fight, 2)
    shoot(fight, weapon="other")
    assert "full action" in no_shot(fight)


def test_an_auxiliary_on_the_same_mount_follows_free_and_without_bonus_damage():
    fight = armed(
        gun(mount="Arm"),
        gun("2", name="aux", size="auxiliary", mount="Arm"),
        gun(name="far", size="auxiliary"),
    )
    shoot(fight)
    assert no_shot(fight, weapon="far")
    assert shoot(fight, weapon="aux", bonus_damage="5").attack["damage"] == 2
    assert no_shot(fight, weapon="aux")
    fight.do("boost", "A", path=[[1, 0]])


def test_overcharge_gives_any_quick_action_once_a_turn_for_rising_heat():
    fight, heats = armed(gun("1"), heat_cap=40), []
    for _ in range(5):
        shoot(fight)
        fight.do("overcharge", "A", dice={"heat": [3]})
        shoot(fight)
        assert "already overcharged" in fight.refusal("overcharge", "A")
        heats.append(fight.sheet("A").heat)
        end_turns(fight, 2)
    assert heats == [1, 4, 7, 14, 21]
    assert "NPC" in armed(GUN, npc=True).refusal("overcharge", "A")


def test_ram_knocks_prone_and_pushes_and_an_improvised_attack_is_a_full_action():
    fight = duel(distance=1, turns=TURNS)
    assert shoot(fight, weapon="ram").attack["damage"] == 0
    assert (fight.unit("B").at, fight.sheet("B").statuses) == ((2, 0), ("prone",))
    fight.do("move", "A", path=[[1, 0]])
    assert "full action" in no_shot(fight, weapon="Improvised attack")
    end_turns(fight, 2)
    assert shoot(fight, weapon="Improvised attack", dice={"attack": [9], "damage": [4]}).attack["damage"] == 4


def test_a_grapple_holds_the_smaller_and_drags_it():
    fight = in_turns(A=mech(0), B=mech(1, size=0.5, orders="ask", weapons=[BLADE]))
    shoot(fight, weapon="Grapple")
    assert "cannot Boost" in fight.refusal("boost", "A", path=[[-1, 0]])
    assert fight.do("move", "A", path=row(-1, -3))["prompt"] is None
    assert fight.unit("B").at == (-2, 0)
    fight.do("end_turn")
    assert "held in a grapple" in fight.refusal("move", "B", path=[[-1, 0]])
    fight.do("break_grapple", "B", dice={"check": [4, 5]})
    assert fight.sheet("A").grappling == "B"
    end_turns(fight, 2)
    fight.do("break_grapple", "B", dice={"check": [5, 5]})
    fight.do("move", "B", path=[[-1, 0]], dice=MISS)


def test_grappling_something_larger_holds_the_attacker_until_it_lets_go_or_is_parted():
    fight = lancer(A=mech(0, size=0.5), B=mech(1), P=mech(4, weapons=[gun("1", knockback=1)]), Q=mech(1, 3))
    shoot(fight, weapon="Grapple")
    assert "held" in fight.refusal("move", "A", path=[[-1, 0]])
    fight.do("break_grapple", "A")
    shoot(fight, weapon="Grapple")
    shoot(fight, "P", "A")
    assert fight.sheet("A").grappling is None


def test_hide_needs_cover_and_no_engagement():
    assert "clear view" in lancer("A . . B").refusal("hide", "A")
    assert "engaged" in lancer("C A w . B").refusal("hide", "A")


def hiding():
    fight = lancer(
        ". A w . B",
        A=mech(weapons=[GUN], agility=2),
        B=mech(weapons=[GUN, area("blast", 1, 9, name="shell")], systems=1),
    )
    fight.do("hide", "A")
    return fight


def test_the_hidden_cannot_be_targeted_but_areas_hit_them():
    fight = hiding()
    assert "is Hidden" in no_shot(fight, "B", "A")
    assert "is Hidden" in fight.refusal("lock_on", "B", target="A")
    assert targets(odds(fight, "B", None, "shell", aim=[1, 0])) == ["A"]


@pytest.mark.parametrize(
    ("verb", "unit", "fields", "stays"),
    [
        ("move", "A", {"path": [[0, 0]]}, True),
        ("move", "A", {"path": row(2, 3)}, False),
        ("boost", "A", {"path": [[0, 0]]}, False),
        ("attack", "A", {"weapon": "gun", "target": "B"}, False),
        ("move", "B", {"path": row(3, 2)}, False),
        ("search", "B", {"target": "A", "dice": {"check": [11, 10]}}, False),
        ("search", "B", {"target": "A", "dice": {"check": [10, 10]}}, True),
    ],
)
def test_what_ends_hidden(verb, unit, fields, stays):
    fight = hiding()
    fight.do(verb, unit, **fields)
    assert ("hidden" in fight.sheet("A").statuses) == stays


@pytest.mark.parametrize("verb", ["lock_on", "scan", "bolster"])
def test_tech_needs_sensors_and_sight_and_no_jamming(verb):
    assert "beyond Sensors 10" in duel(distance=11).refusal(verb, "A", target="B")
    assert "cannot see" in lancer("A . # . B").refusal(verb, "A", target="B")
    assert "Jammed" in duel(attacker={"statuses": ["jammed"]}).refusal(verb, "A", target="B")


def test_bolster_helps_the_next_check_only():
    fight = lancer(A=mech(0), P=mech(3, hull=1))
    fight.do("bolster", "A", target="P")
    dice = {"check": [5], "accuracy": [2, 4]}
    assert [fight.do("check", "P", skill="hull", dice=dice)["checks"][0]["total"] for _ in range(2)] == [
        10,
        6,
    ]


def test_scan_reveals_the_sheet():
    fight = duel()
    assert fight.view(PLAYER).units["B"].card.meters == ()
    fight.do("scan", "A", target="B")
    assert fight.view(PLAYER).units["B"].card.meters[0].value == 10


def test_invade_is_a_tech_attack_that_lasts_to_the_end_of_the_targets_next_turn():
    fight = lancer(
        "A w . B", turns=TURNS, A=mech(tech_attack=2, grit=5), B=mech(e_defense=12, evasion=20, orders="ask")
    )
    report = shoot(fight, weapon="Invade", dice={"attack": [10]})
    assert (report.attack["total"], report.attack["modifiers"]) == (12, [])
    fight.do("answer", choice="no")
    fight.do("end_turn")
    assert (fight.sheet("B").heat, fight.sheet("B").statuses) == (2, ("impaired", "slowed"))
    fight.do("end_turn")
    assert fight.sheet("B").statuses == ()


def test_the_end_of_the_next_turn_never_means_this_one():
    fight = armed(gun("1", heat=7))
    shoot(fight, dice={"check": [6]})
    end_turns(fight, 2)
    assert fight.sheet("A").statuses == ("impaired",)
    fight.do("end_turn")
    assert fight.sheet("A").statuses == ()


def test_a_timed_condition_does_not_end_a_lasting_one():
    fight = duel(turns=TURNS, statuses=["impaired"])
    shoot(fight, weapon="Invade")
    end_turns(fight, 2)
    assert fight.sheet("B").statuses == ("impaired",)


def test_full_tech_allows_the_same_option_twice():
    fight = armed(GUN)
    shoot(fight, weapon="Invade")
    assert "must differ" in no_shot(fight, weapon="Invade")
    end_turns(fight, 2)
    fight.do("full_tech", "A")
    assert no_shot(fight)
    shoot(fight, weapon="Invade")
    shoot(fight, weapon="Invade")
    assert "no action left" in fight.refusal("scan", "A", target="B")


def test_jammed_leaves_only_bare_handed_attacks_and_stunned_nothing():
    jammed = duel(distance=1, attacker={"statuses": ["jammed"]})
    assert "Jammed" in no_shot(jammed)
    assert odds(jammed, weapon="Ram")["attacks"]
    stunned = duel(statuses=["stunned"], evasion=14, weapons=[GUN])
    assert odds(stunned).attack["chance"] == pytest.approx(0.8)
    assert "Stunned" in no_shot(stunned, "B", "A")


def test_impaired_hinders_checks():
    report = duel(attacker={"statuses": ["impaired"]}).do(
        "check", "A", against=12, dice={"check": [14], "accuracy": [3]}
    )
    assert report["checks"] == [{"unit": "A", "total": 11, "passed": False}]


def test_stabilize_does_one_thing_from_each_list():
    fight = lancer(
        A=mech(0, hp=2, max_hp=10, heat=5, burn=3, repairs=1, statuses=["exposed", "slowed"]),
        P=mech(1, statuses=["jammed"]),
    )
    fight.do("stabilize", "A", first="cool", also="burn")
    sheet = fight.sheet("A")
    assert (sheet.hp, sheet.heat, sheet.burn, sheet.statuses) == (2, 0, 0, ("slowed",))
    fight.do("stabilize", "A", first="repair", also="slowed")
    assert (fight.sheet("A").hp, fight.sheet("A").repairs, fight.sheet("A").statuses) == (10, 0, ())
    assert "no repairs" in fight.refusal("stabilize", "A", first="repair")
    fight.do("stabilize", "A", also="P:jammed")
    assert fight.sheet("P").statuses == ()


def test_shut_down_and_boot_up():
    fight = armed(GUN, heat=4, statuses=["exposed"])
    fight.do("shut_down", "A")
    assert (fight.sheet("A").heat, fight.sheet("A").statuses) == (0, ("shut_down",))
    assert "Shut down" in no_shot(fight)
    assert "full action" in fight.refusal("boot_up", "A")
    fight.do("end_turn")
    assert "immune" in no_shot(fight, "B", "A", "Invade")
    fight.do("end_turn")
    fight.do("boot_up", "A")
    assert fight.sheet("A").statuses == ()


def test_prepare_holds_a_quick_action_to_take_as_a_reaction():
    fight = in_turns(
        A=mech(0, orders="ask", weapons=[gun("1"), gun(name="big", size="superheavy")]),
        B=mech(5, weapons=[GUN]),
    )
    fight.do("ready", "A", trigger="When it moves")
    fight.do("end_turn")
    assert "quick action" in no_shot(fight, weapon="big")
    shoot(fight)
    assert "not A's turn" in no_shot(fight)
    assert shoot(fight, "B", "A")["prompt"] is None


def test_a_pilot_dismounts_fights_on_foot_and_mounts_again():
    pilot = {"name": "Ines", "weapons": ["Pilot's carbine"]}
    fight = lancer(turns=None, A=mech(0, grit=2, pilot=pilot), B=mech(5))
    fight.do("activate", "A")
    assert "limit is 1" in fight.refusal("dismount", "A", at=[2, 0])
    fight.do("dismount", "A", at=[1, 0])
    sheet = fight.sheet("A-pilot")
    assert (sheet.size, sheet.hp, sheet.evasion, sheet.e_defense, sheet.speed) == (0.5, 8, 10, 10, 4)
    fight.do("end_turn")
    play(fight, "B")
    assert "no turn left" in fight.refusal("activate", "A")
    fight.do("damage", units=["A-pilot"], amount="3")
    fight.do("activate", "A-pilot")
    assert odds(fight, "A-pilot", weapon="Pilot's carbine")["attacks"]
    fight.do("mount", "A-pilot", target="A")
    assert (list(fight.state.units), fight.sheet("A").pilot.wounds) == (["A", "B"], 3)
    play(fight, "B", "A")
    assert fight.state.turn.round == 3


def test_ejecting_throws_the_pilot_and_leaves_the_mech_impaired():
    fight = armed(GUN)
    assert "limit is 6" in fight.refusal("eject", "A", at=[0, 7])
    fight.do("self_destruct", "A")
    fight.do("eject", "A", at=[0, 6])
    assert fight.sheet("A").statuses == ("unmanned", "impaired")
    end_turns(fight, 3)
    assert fight.sheet("A").destroyed
    assert not fight.sheet("A-pilot").destroyed


def test_a_pilot_can_leave_a_wreck_once():
    fight = duel(statuses=["destroyed"])
    assert list(offered(fight, "B")) == ["leave_wreck"]
    fight.do("leave_wreck", "B", at=[6, 0])
    assert "Unmanned" in fight.refusal("leave_wreck", "B", at=[4, 0])


def test_a_prepared_action_must_differ_from_the_turns_other_one():
    fight = in_turns(A=mech(0, weapons=[GUN]), B=mech(5))
    shoot(fight, dice={"attack": [1]})
    fight.do("ready", "A", trigger="When it moves")
    fight.do("end_turn")
    assert "must differ" in no_shot(fight)
    fight.do("lock_on", "A", target="B")
