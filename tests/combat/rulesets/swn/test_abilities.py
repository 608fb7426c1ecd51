"""Every shared word of the abilities' vocabulary, in this game's arithmetic."""

import json

import pytest

from combat.engine.resolve import Outcome
from combat.engine.storage.encoding import encode_state, read_state
from combat.engine.storage.upgrades import FORMAT, upgraded_house_rules, upgraded_sheet
from combat.rulesets.swn import RULESET
from combat.rulesets.swn.abilities.vocabulary import VOCABULARY
from tests.combat.rulesets.swn.definitions import activated, grant, modify, part, passive, triggered, using
from tests.combat.rulesets.swn.fights import aim, attack, damage, fight, guard, offers, refused_attack, unit
from tests.support.fights import PLAYER

HIT = {"attack": [20], "damage": [6]}


def restart(table, stored=None, written=FORMAT):
    state = read_state(RULESET, stored or encode_state(table.state), written).state
    assert stored or state == table.state
    table.commits.append(Outcome(state, ()))


def duel(mine=(), theirs=(), turns="free", target=None, **fields):
    """A's revolver deals 1d8, and hits on 11."""
    return fight(
        turns,
        A=unit([0, 0], "revolver", abilities=mine),
        B=unit([5, 0], "revolver", abilities=theirs, **(target or {})),
        **fields,
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "chance"),
    [
        ([modify("attack", 2)], [], 0.6),
        ([], [modify("attacks_against", -3)], 0.35),
        ([], [modify("ac", -2)], 0.4),
        ([], [modify("natural_armor", 4)], 0.3),
        ([], [grant("cover")], 0.4),
        ([grant("ignores_cover")], [grant("cover")], 0.5),
    ],
)
def test_passives_change_the_odds_and_the_roll_alike(mine, theirs, chance):
    table = duel([passive(*mine)], [passive(*theirs)])
    assert aim(table, "revolver").attack["chance"] == pytest.approx(chance)
    hits = [
        attack(duel([passive(*mine)], [passive(*theirs)]), "revolver", {"attack": [face]})
        for face in range(1, 21)
    ]
    assert sum(each.attack["hit"] for each in hits) / 20 == pytest.approx(chance)


@pytest.mark.parametrize(
    ("mine", "theirs", "lost"),
    [
        ([], [], 4),
        ([modify("damage", 3)], [], 7),
        ([modify("ap", 1)], [], 5),
        ([modify("ap", 2)], [modify("ap_against", -1)], 5),
        ([grant("ignores_armor")], [], 6),
        ([grant("half_damage")], [], 1),
        ([grant("double_damage")], [], 10),
        ([], [modify("armor", 1)], 3),
        ([], [modify("damage_taken", -3)], 1),
        ([], [part("resist")], 2),
        ([], [part("resist", type="non-lethal")], 4),
        ([], [grant("no_damage")], 0),
    ],
)
def test_passives_change_the_damage_to_a_vehicle_with_armor_2(mine, theirs, lost):
    table = duel([passive(*mine)], [passive(*theirs)], target={"kind": "vehicle", "armor": 2})
    assert damage(table, "revolver", 6) == lost


def test_extra_dice_are_rolled_with_the_damage_and_a_new_type_knocks_out():
    table = duel([passive(modify("damage", "1d4"), part("damage_type", type="non-lethal"))], target={"hp": 9})
    assert damage(table, "revolver", 6, 3) == 9
    assert table.sheet("B").statuses == ("unconscious",)


def test_range_and_speed_are_in_metres():
    def far(*effects):
        return fight("AB", A=unit([0, 0], "shotgun", abilities=[passive(*effects)]), B=unit([17, 0]))

    assert "reaches 30 m" in refused_attack(far(), "shotgun")
    assert aim(far(modify("range", 4)), "shotgun").modifier("range") == -2
    assert aim(far(modify("range", 24)), "shotgun").modifier("range") is None
    assert offers(far(modify("speed", 8)))["move"].cost == "Up to 7 hexes"


def test_saves_checks_and_morale_take_modifiers():
    helped = [passive(modify("save", 3), modify("check", 1), modify("morale", 2))]
    table = duel(theirs=helped, target={"morale": 6})
    assert table.do("save", "B", save="luck", dice={"check": [12]})["checks"][0]["passed"]
    assert table.do("check", "B", skill="melee", dice={"check": [3, 4]})["checks"][0]["passed"]
    assert table.do("morale", "B", dice={"check": [4, 4]})["checks"][0]["passed"]


def test_a_unit_can_be_kept_from_moving_attacking_and_reacting():
    table = duel([passive(grant("cannot_move"), grant("cannot_attack"))])
    assert "because of Knack" in table.refusal("move", "A", path=[[1, 0]])
    assert "because of Knack" in refused_attack(table, "revolver")
    table = fight(A=unit([1, 0]), B=guard(abilities=[passive(grant("cannot_react"))]))
    assert table.do("move", "A", path=[[2, 0]])["prompt"] is None


@pytest.mark.parametrize("event", VOCABULARY.events)
def test_every_event_comes_to_pass(event):
    use = {"whose": "others", "within": 8} if event == "entered" else {}
    listener = [triggered(event, part("roll", amount="1"), use=use)]
    shove = activated("free", part("push", distance=2), name="Shove", choose=[part("units", range=100)])
    mine = activated("free", part("trap", secret=True), name="Mine", choose=[part("hex", range=4)])
    table = duel([*listener, shove, mine], listener, "AB", {"hp": 8})
    table.do("move", "A", path=[[1, 0]])
    table.do("use", "A", ability="Shove", target="B")
    table.do("use", "A", ability="Mine", aim=[0, 1])
    for face in (1, 20):
        table.do("save", "A", save="luck", dice={"check": [face]})
    table.do("check", "A", dice={"check": [1, 1]})
    attack(table, "revolver")
    table.do("end_turn")
    attack(table, "revolver", HIT, by="B", target="A")
    table.do("end_turn")
    attack(table, "revolver", {"attack": [20], "damage": [8]})
    table.do("end_combat")
    assert any("rolls 1 for Knack" in line for line in table.log())


def test_a_reroll_is_in_the_odds_of_a_shot_a_charge_and_a_grenade():
    again = [triggered("about_to_miss", part("reroll"))]
    assert aim(duel(again), "revolver").attack["chance"] == pytest.approx(0.75)
    table = fight(A=unit([0, 0], "knife", "grenade", abilities=again), B=unit([4, 0], facing=3))
    charge = table.preview_of("charge", "A", weapon="knife", target="B", approach="front")
    assert charge.attack["chance"] == pytest.approx(0.84)
    assert aim(table, "grenade", drop_held=True).attack["chance"] == pytest.approx(0.75)
    assert attack(table, "grenade", {"attack": [2, 15]}, drop_held=True).attack["hit"]


def test_a_thrower_does_not_defend_against_their_own_throw():
    table = fight(A=unit([0, 0], "grenade", abilities=["veterans_luck"]), B=unit([5, 0]))
    report = attack(table, "grenade", {"attack": [20]})
    assert (report["prompt"], report.attack["hit"]) == (None, True)


def test_a_blast_waits_for_each_victims_reactions_in_turn():
    soak = [triggered("about_to_take_damage", part("resist"), use={"optional": True})]
    table = fight(A=unit([0, 0], "grenade"), B=unit([5, 0], abilities=soak), C=unit([6, 0]))
    attack(table, "grenade", {"attack": [20], "damage": [4, 4], "check": [1]})
    assert [choice.label for choice in table.state.prompt.choices] == [
        "Knack: take 4 damage",
        "Take 8 damage",
    ]
    assert table.sheet("C").hp == 50
    table.do("answer", choice="yes", dice={"check": [1]})
    assert (table.sheet("B").hp, table.sheet("C").hp) == (46, 42)


def test_a_pattern_rolls_against_its_next_target_after_a_prompt_and_then_cools():
    beam = {"name": "beam", "skill": "gunnery", "damage": "5", "pattern": {"shape": "line", "size": 4}}
    table = fight("ABC", A=unit([0, 0], beam), B=unit([1, 0], abilities=["veterans_luck"]), C=unit([2, 0]))
    attack(table, "beam", {"attack": [20]})
    table.do("answer", choice="yes", dice={"attack": [20]})
    assert [table.sheet(each).hp for each in "BC"] == [50, 45]
    assert table.sheet("A").weapons[0].ready_in_round == 3


def test_a_defence_raised_as_the_attack_is_declared_counts_against_it():
    ward = triggered("attacked", part("apply", to="me", do=[modify("ac", -4)]))
    assert not attack(duel(theirs=[ward]), "revolver", {"attack": [14]}).attack["hit"]


def test_a_switch_is_on_the_card_and_is_paid_for_only_when_it_is_on():
    table = duel(["steady_aim"])
    assert aim(table, "revolver").attack["chance"] == pytest.approx(0.5)
    assert aim(table, "revolver", switches={"steady_aim": True}).attack["chance"] == pytest.approx(0.6)
    attack(table, "revolver")
    assert attack(table, "revolver", switches={"steady_aim": True}).modifier("ability") == 2
    assert table.sheet("A").ability_usage["steady_aim"].used == 1


def test_a_free_attack_asks_for_its_switches():
    keen = triggered("attacking", modify("attack", 4), use={"optional": True}, when=[using("free attack")])
    table = fight(A=unit([1, 0], facing=3), B=guard(abilities=[keen]))
    table.do("move", "A", path=[[2, 0]])
    table.do("answer", choice="yes")
    assert table.do("answer", choice="yes", dice={"attack": [8]}).attack["hit"]
    assert list(table.unit("A").at) == [2, 0]


def test_the_chance_of_a_free_attack_keeps_the_targets_secrets():
    def chance(**fields):
        table = fight(A=guard(), B=unit([1, 0], facing=3, abilities=[passive(modify("ac", -4), **fields)]))
        table.do("move", "B", path=[[2, 0]])
        return table.state.prompt.choices[0].chance

    assert (chance(), chance(public=True)) == pytest.approx((0.45, 0.25))


def test_a_miss_does_not_log_the_targets_unused_luck():
    table = duel(theirs=["veterans_luck"], target={"ability_orders": "always"})
    assert "luck" not in str(attack(table, "revolver"))


@pytest.mark.parametrize(
    ("bend", "lost"),
    [({"damage": "2"}, 6), ({"ignores_armor": True}, 6), ({"half_damage": True}, 1), ({"free": True}, 4)],
)
def test_a_player_bends_an_attack(bend, lost):
    table = duel(turns="AB", target={"kind": "vehicle", "armor": 2})
    table.do_as(PLAYER, "attack", "A", weapon="revolver", target="B", bend=bend, dice=HIT)
    assert (table.sheet("B").hp, table.sheet("A").tally.acted) == (50 - lost, "free" not in bend)


def test_bent_range_lengthens_a_blade_a_throw_and_a_charge():
    table = fight("AB", A=unit([-9, 0], "knife", "grenade"), B=unit([-1, 0]), C=unit([9, 0]))
    assert aim(table, "knife", bend={"range": 14}).attack["target"] == "B"
    assert aim(table, "grenade", target="C", drop_held=True, bend={"range": 6}).attack["target"] == "C"
    assert "cannot reach" in table.refusal("charge", "A", weapon="knife", target="B")
    assert table.do(
        "charge", "A", weapon="knife", target="B", bend={"range": 4}, dice={"attack": [20]}
    ).attack["hit"]


def test_bending_needs_the_hand_tools():
    table = duel(house_rules={"hand_tools": False})
    assert "switched off" in refused_attack(table, "revolver", by=PLAYER, bend={"free": True})


@pytest.mark.parametrize(
    ("cost", "moved", "acted", "provokes"),
    [
        ("action", False, True, False),
        ("distracting", False, True, True),
        ("move", True, False, False),
        ("free", False, False, False),
        ("instant", False, False, False),
    ],
)
def test_costs(cost, moved, acted, provokes):
    table = fight("AB", A=unit([1, 0], abilities=[activated(cost)]), B=guard())
    assert (table.do("use", "A", ability="Knack")["prompt"] is not None) == provokes
    assert (table.sheet("A").tally.moved, table.sheet("A").tally.acted) == (moved, acted)


def test_only_an_instant_is_used_out_of_turn_and_never_while_stunned():
    table = duel(theirs=[activated("instant", name="Now"), activated("free", name="Later")], turns="AB")
    table.do("use", "B", ability="Now")
    assert "not B's turn" in table.refusal("use", "B", ability="Later")
    table = duel(
        [activated("instant")], turns="AB", target={"statuses": ["stunned"]}, theirs=[activated("instant")]
    )
    assert "stunned" in table.refusal("use", "B", ability="Knack")


def test_an_ability_moves_without_provoking_and_deploys_a_ready_made():
    dash = activated("free", part("move"), choose=[part("path", distance=4)], name="Dash")
    gun = activated("free", part("deploy", name="Gun", like="Sentry gun"), choose=[part("hex", range=2)])
    table = fight(A=unit([1, 0], abilities=[dash, gun]), B=guard())
    assert table.do("use", "A", ability="Dash", path=[[2, 0], [3, 0]])["prompt"] is None
    table.do("use", "A", ability="Knack", aim=[4, 0])
    assert [each.sheet.armor for each in table.state.units.values() if each.name == "Gun"] == [4]


def test_a_wrong_word_is_named():
    with pytest.raises(Exception, match=r"sheet\.abilities\[0\]\.do\[0\]\.stat"):
        RULESET.read_sheet({"abilities": [passive(modify("heat", 1))]})


@pytest.mark.parametrize(
    ("power", "fields"),
    [
        ({"range": 20}, {"target": "C"}),
        ({"range": 20, "blast": 2}, {"target": "C"}),
        ({"range": 20, "blast": 2}, {"aim": [5, 0]}),
        ({"blast": 8}, {}),
    ],
)
def test_a_power_that_waited_under_a_prompt_in_format_1_takes_effect(power, fields):
    jolt = {"name": "Big Jolt", "dice": "7", "distracting": True, "uses": 2} | power
    table = fight(A=unit([1, 0], powers=[jolt]), B=guard(), C=unit([5, 0]))
    table.do("use", "A", power="big jolt", **fields)
    old = json.loads(encode_state(table.state))
    use = {"do": "use", "unit": "A", "power": "big  jolt"} | fields
    old["stack"][0] = {"step": "take_effect", "unit": "A", "use": use}
    restart(table, json.dumps(old), written=1)
    table.do("answer", choice="no")
    assert (table.sheet("C").hp, table.sheet("A").hp, table.sheet("A").powers[0].used) == (43, 50, 1)


def test_rules_and_sheets_of_format_1_keep_their_figures():
    assert upgraded_house_rules(RULESET, {}, 1) == {
        "untrained_check": -2,
        "mech_guns_use_intelligence": False,
        "charge_from_melee": True,
        "morale_by_group": False,
    }
    assert upgraded_house_rules(RULESET, {"untrained_check": -3}, 1)["untrained_check"] == -3
    assert upgraded_sheet(RULESET, {"weapons": [{"name": "heavy machine gun 2"}]}, 1)["weapons"][0][
        "suppresses"
    ]


def test_every_roll_and_wound_survives_a_restart_at_its_prompt():
    events = ("attacking", "attacked", "about_to_miss", "about_to_be_hit", "about_to_take_damage")
    fussy = [
        triggered(event, name=event, use={"optional": True, "whose": "anyone"})
        for event in (*events, "about_to_fail_save", "about_to_fail_check")
    ]
    beam = {"name": "beam", "damage": "2d6kh1", "pattern": {"shape": "line", "size": 6}}
    weapons = ("grenade", "heavy machine gun", beam)
    table = fight(
        A=unit([0, 0], *weapons, kind="suit_mech", abilities=["mind_spike"]),
        P=unit([0, -9], abilities=fussy),
        Q=unit([-1, 0], hp=0, statuses=["dying"]),
        B=unit([5, 0], hp=500),
        house_rules={"suppression": True},
    )
    waited = set()
    for verb, fields, dice in [
        ("attack", {"weapon": "grenade", "target": "B"}, {"attack": [20], "check": [1]}),
        ("attack", {"weapon": "beam", "target": "B", "bend": {"damage": "1d4"}}, {"attack": [20]}),
        ("attack", {"weapon": "heavy machine gun", "target": "B", "suppress": True}, {}),
        ("use", {"ability": "mind_spike", "target": "B"}, {"check": [1]}),
        ("save", {"save": "luck"}, {"check": [1]}),
        ("check", {}, {"check": [1, 1]}),
        ("stabilise", {"target": "Q"}, {"check": [1, 1]}),
        ("end_combat", {}, {"check": [1, 1]}),
    ]:
        table.do(verb, None if verb == "end_combat" else "A", dice=dice, **fields)
        while table.state.prompt:
            waited.add(type(table.state.stack[-1]).__name__)
            restart(table)
            table.do("answer", choice="no", dice=dice)
    rolls = {"RollThrow", "RollAttack", "SavingThrow", "AbilitySave", "SaveAgainstDamage"}
    assert waited == rolls | {"PlainCheck", "StabiliseCheck", "AmmoCheck", "PendingDamage", "HitDamage"}
    assert table.state.phase == "ended"
