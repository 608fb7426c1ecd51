"""The Revised edition's classes, foci and powers can be written as abilities. None of these is shipped."""

import pytest

from tests.combat.rulesets.swn.definitions import (
    activated,
    counter,
    grant,
    modify,
    part,
    passive,
    triggered,
    using,
)
from tests.combat.rulesets.swn.fights import aim, attack, damage, end_turns, fight, unit

OPTIONAL = {"optional": True}
INSTANT = {"optional": True, "cost": "instant"}
EFFORT = {"spends": [{"counter": "Effort"}], "counters": [{"name": "Effort", "most": 2}]}
HIT = {"attack": [20], "damage": [3]}
# Effort that is committed for a scene is noted, and returns as the fight ends.
FOR_THE_SCENE = part("counter", counter="Committed")
RECOVERY = triggered(
    "fight_end",
    part("counter", counter="Effort", amount="Committed"),
    part("counter", counter="Committed", amount=0, set=True),
    name="Recovery",
    counters=[{"name": "Committed", "most": 9, "counts": "charges"}],
)


def close(*abilities, weapon="knife", foe=None, turns="free", others=None, **fields):
    """A and B face each other, and each hits on 11 before skill."""
    mine = unit([0, 0], weapon, abilities=abilities, **fields)
    return fight(turns, A=mine, B=unit([1, 0], "knife", facing=3, **(foe or {})), **(others or {}))


def stab(table, dice=HIT, by="B"):
    return attack(table, "knife", dice, by=by, target="A")


def on_a_miss(kind, amount, **fields):
    return triggered("missed", part("damage", amount=amount), when=[using(kind)], **fields)


def test_the_warriors_luck_is_shared_between_hitting_and_being_missed():
    limit = {"shared": "Luck"}
    dodge = triggered("about_to_be_hit", part("outcome"), name="Dodge", use=OPTIONAL, limit=limit)
    strike = triggered("about_to_miss", part("outcome", succeeds=True), use=OPTIONAL, limit=limit)
    table = close(dodge, strike)
    attack(table, "knife")
    assert table.do("answer", choice="yes").attack["hit"]
    assert stab(table)["prompt"] is None


def test_torching_gives_effort():
    torch = activated("instant", part("counter", counter="Effort"), part("roll", amount="1d6"))
    table = close(torch, counters=[{"name": "Effort", "value": 0}])
    table.do("use", "A", ability="Knack", dice={"effect": [6]})
    assert counter(table, "A", "Effort") == 1


@pytest.mark.parametrize(
    ("traits", "faces"),
    [(["initiative_twice"], [1, 8, 7]), (["acts_first"], [1, 8])],
    ids=["level 1", "level 2"],
)
def test_alert(traits, faces):
    alert = passive(*map(grant, ("never_surprised", *traits)))
    table = close(
        alert, turns=None, others={"surprise": ["players"], "dice": {"surprise": [1], "initiative": faces}}
    )
    assert (table.sheet("A").statuses, table.state.turn.active) == ((), "A")


@pytest.mark.parametrize(
    ("kind", "skill", "weapon"), [("melee", "primitive", "knife"), ("ranged", "projectile", "revolver")]
)
def test_armsman_and_gunslinger(kind, skill, weapon):
    first = passive(modify("damage", skill), when=[using(kind)])
    table = close(first, on_a_miss(kind, "1d4", name="Graze"), weapon=weapon, skills={skill: 2})
    assert damage(table, weapon, 3) == 5
    attack(table, weapon, {"attack": [1], "damage": [4]})
    assert table.sheet("B").hp == 41


def test_a_gunslinger_reloads_for_free():
    table = close(activated("free", part("special", does="reload")), weapon="revolver", turns="AB")
    attack(table, "revolver")
    table.do("use", "A", ability="Knack")
    assert table.sheet("A").weapons[0].spent == 0


def shock(amount, *tests):
    return triggered("missed", part("damage", amount=amount), name="Shock", when=[using("melee"), *tests])


def test_close_combatant():
    focus = passive(grant("shoots_freely"), grant("withdraws_freely"))
    hardy = passive(grant("no_damage"), name="Ignores Shock", when=[using("Shock")])
    table = close(focus, hardy, weapon="revolver", foe={"skills": {"melee": 2}, "abilities": [shock(2)]})
    assert attack(table, "revolver")["prompt"] is None
    stab(table, {"attack": [1]})
    assert (table.do("move", "A", path=[[-1, 0]])["prompt"], table.sheet("A").hp) == (None, 50)


def test_die_hard():
    stays = triggered(
        "about_to_take_damage", grant("keeps_1_hp"), when=[using("last blow")], limit={"per": "mission"}
    )
    table = close(stays, triggered("defeated", part("special", does="stabilise"), name="Clots"), hp=2)
    stab(table)
    assert table.sheet("A").hp == 1
    stab(table)
    assert table.sheet("A").statuses == ("stable",)


def test_ironhide():
    hide = passive(modify("natural_armor", "4 + half level"))
    proof = passive(grant("no_damage"), name="Proof", when=[using("knife")])
    table = close(hide, proof, level=3, ac=7)
    assert aim(table, "knife", by="B", target="A").attack["chance"] == pytest.approx(0.2)
    assert stab(table).attack["damage"] == 0


def test_savage_fray():
    mark = triggered("attacking", part("apply", name="Fought", lasts="this_turn"), name="Note")
    spared = part("not", tests=[part("has", name="Fought")])
    fray = triggered(
        "turn_end",
        part("if", when=[spared], do=[part("damage", amount=2)]),
        choose=[part("area", shape="burst", size=2, affects="enemies")],
    )
    others_miss = triggered(
        "about_to_be_hit",
        part("outcome"),
        name="Guard",
        when=[
            using("melee"),
            part("has", name="Roused", who="me"),
            part("not", tests=[part("has", name="First", who="attacker")]),
        ],
    )
    roused = triggered(
        "was_hit",
        part("apply", name="Roused", to="me", lasts="start_of_users_turn"),
        part("apply", name="First", to="attacker", lasts="start_of_users_turn"),
        name="Rouse",
        when=[using("melee")],
    )
    table = close(mark, fray, others_miss, roused, turns="ABC", others={"C": unit([0, 1], "knife")})
    attack(table, "knife")
    table.do("end_turn")
    assert [table.sheet(each).hp for each in "BC"] == [50, 48]
    assert stab(table).attack["hit"]
    table.do("end_turn")
    assert not stab(table, {"attack": [20]}, by="C").attack["hit"]


def test_shocking_assault_drops_the_test_of_armour_and_adds_2():
    plain = shock(1, part("figure", figure="ac", who="target", at_least=5))
    for ability, left in ((plain, 50), (shock("1 + 2"), 47)):
        table = close(ability, foe={"ac": 4})
        attack(table, "knife")
        assert table.sheet("B").hp == left


def test_sniper():
    steady = passive(grant("best_of_3d6"), when=[using("projectile")])
    kill = triggered(
        "attacking",
        grant("double_damage"),
        part("apply", do=[modify("save", -4)], once=True),
        name="Kill",
        use=OPTIONAL,
    )
    table = close(steady, kill, weapon="revolver")
    assert table.do("check", "A", skill="projectile", dice={"check": [1, 4, 5]})["checks"][0]["total"] == 9
    assert damage(table, "revolver", 4, switches={"Kill": True}) == 8
    assert table.do("save", "B", save="physical", dice={"check": [18]})["checks"][0]["total"] == 14


def test_unarmed_combatant():
    table = close(on_a_miss("unarmed", "1d6"), weapon={"name": "unarmed", "damage": "1d12+1"})
    assert damage(table, "unarmed", 12) == 13
    attack(table, "unarmed", {"attack": [1], "damage": [6]})
    assert table.sheet("B").hp == 31


def test_psychic_succor():
    def strain(amount):
        return [part("counter", counter="System Strain", to="target", amount=amount)]

    succor = activated(
        "action",
        part("if", when=[part("has", name="dying")], do=strain(2), otherwise=strain(1)),
        part("heal", amount="1d6+1"),
        choose=[part("units", range=2)],
        **EFFORT,
    )
    patient = unit([0, 1], hp=0, max_hp=9, statuses=["dying"], character_class="warrior")
    table = close(succor, others={"P": patient})
    for _ in range(2):
        table.do("use", "A", ability="Knack", target="P", dice={"effect": [1]})
    assert (table.sheet("P").hp, counter(table, "P", "System Strain"), counter(table, "A", "Effort")) == (
        4,
        3,
        0,
    )


def test_personal_apportation_commits_effort_for_the_scene():
    jump = activated("move", part("teleport"), FOR_THE_SCENE, choose=[part("hex", range=10)], **EFFORT)
    table = close(jump, RECOVERY)
    table.do("use", "A", ability="Knack", aim=[-5, 0])
    assert (list(table.unit("A").at), counter(table, "A", "Effort")) == ([-5, 0], 1)
    table.do("end_combat")
    assert counter(table, "A", "Effort") == 2


def test_intuitive_response():
    first = triggered("fight_start", part("special", does="go_first"), use=INSTANT, **EFFORT)
    table = close(first, turns=None, others={"dice": {"initiative": [1, 8]}})
    table.do("answer", choice="yes")
    assert table.state.turn.active == "A"


def test_telekinetic_armory_as_armour_and_a_longer_harder_fist():
    armour = part(
        "apply", to="me", lasts="scene", dismissible=True, do=[modify("natural_armor", "4 + psychic")]
    )
    rifle = armour | {
        "when": [using("unarmed")],
        "name": "Rifle",
        "do": [modify("range", 100), modify("damage", "1d10")],
    }
    table = close(
        activated("free", armour, rifle, **EFFORT), skills={"psychic": 1}, others={"C": unit([0, 9])}
    )
    table.do("use", "A", ability="Knack")
    assert aim(table, "knife", by="B", target="A").attack["chance"] == pytest.approx(0.25)
    assert damage(table, "unarmed", 1, 9, target="C") == 10


def test_destinys_shield():
    table = close(triggered("about_to_be_hit", part("reroll"), grant("max_damage"), use=INSTANT, **EFFORT))
    outcomes = []
    for second in (2, 19):
        stab(table, {"attack": [15]})
        outcomes.append(table.do("answer", choice="yes", dice={"attack": [second]}).attack["damage"])
    assert outcomes == [0, 4]


def test_impact_sump():
    sump = triggered(
        "about_to_take_damage", grant("no_damage"), use=INSTANT, limit={"per": "mission"}, **EFFORT
    )
    table = close(sump)
    stab(table)
    table.do("answer", choice="yes")
    assert (stab(table)["prompt"], table.sheet("A").hp) == (None, 47)


def test_psychic_static_only_as_far_as_a_powers_damage():
    static = triggered(
        "about_to_take_damage", grant("no_damage"), use=INSTANT, when=[using("ability")], **EFFORT
    )
    table = close(static, foe={"abilities": ["mind_spike"]})
    table.do("use", "B", ability="mind_spike", target="A", dice={"check": [1]})
    table.do("answer", choice="yes")
    assert table.sheet("A").hp == 50


def test_telepathic_assault():
    contact = activated(
        "action", part("apply", lasts="scene"), name="Contact", choose=[part("units", range=50)]
    )
    hurt = part("damage", amount="6d6", type="non-lethal", ignores_armor=True)
    contacted = part("units", range=50, where=[part("has", name="Contact", mine=True)])
    assault = activated(
        "action", part("save", save="mental", half=True, failed=[hurt]), choose=[contacted], **EFFORT
    )
    table = close(contact, assault, foe={"hp": 9}, turns="AB")
    assert "cannot be used" in table.refusal("use", "A", ability="Knack", target="B")
    table.do("use", "A", ability="Contact", target="B")
    end_turns(table)
    table.do("use", "A", ability="Knack", target="B", dice={"check": [20], "damage": [3] * 6})
    assert table.sheet("B").statuses == ("unconscious",)
