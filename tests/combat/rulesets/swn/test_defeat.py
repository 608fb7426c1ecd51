"""Dying, morale, saves and skill checks."""

import pytest

from tests.combat.rulesets.swn.fights import attack, damage, end_turns, fight, offers, unit


def hurt(table, unit_id, amount=50, check=()):
    return table.do("damage", units=[unit_id], amount=str(amount), dice={"check": check})


@pytest.mark.parametrize(
    ("victim", "sheet", "weapon", "statuses"),
    [
        ("P", {}, "knife", ("dying",)),
        ("B", {}, "knife", ("dead",)),
        ("P", {"character": "npc"}, "knife", ("dead",)),
        ("B", {"character": "player"}, "knife", ("dying",)),
        ("P", {}, "stun baton", ("unconscious",)),
        ("P", {"kind": "suit_mech"}, "knife", ()),
    ],
)
def test_what_happens_at_zero(victim, sheet, weapon, statuses):
    table = fight(A=unit([0, 0], weapon), **{victim: unit([1, 0], hp=3, **sheet)})
    damage(table, weapon, 4, target=victim)
    assert (table.sheet(victim).hp, table.sheet(victim).statuses) == (0, statuses)


def test_the_dying_are_dead_after_six_rounds():
    table = fight("APB", A=unit([0, 0]), P=unit([1, 0]), B=unit([5, 0]))
    hurt(table, "P")
    end_turns(table, 11)
    assert table.sheet("P").statuses == ("dying",)
    table.do("end_turn")
    assert table.sheet("P").statuses == ("dead",)


def test_stabilising_is_a_neighbours_action_and_stops_the_count():
    table = fight("APB", A=unit([0, 0], skills={"medical": 1}), P=unit([2, 0]), B=unit([5, 0]))
    hurt(table, "P")
    assert "Stand beside" in offers(table)["stabilise:P"].refused
    table.do("move", "A", path=[[1, 0]])
    assert not table.do("stabilise", "A", target="P", dice={"check": [3, 3]})["checks"][0]["passed"]
    assert "one action" in table.refusal("stabilise", "A", target="P")
    end_turns(table)
    table.do("stabilise", "A", target="P", dice={"check": [3, 4]})
    end_turns(table, 14)
    assert table.sheet("P").statuses == ("stable",)


def test_the_healed_get_up_beside_whoever_stands_on_them():
    table = fight(A=unit([0, 0]), P=unit([1, 0]))
    hurt(table, "P")
    table.do("move", "A", path=[[1, 0]])
    table.do("damage", units=["P"], amount="2", heal=True)
    assert table.unit("P").at.distance(table.unit("A").at) == 1


def squad(**fields):
    members = {name: unit([5, r]) for r, name in enumerate("CDEFG")}
    return fight(A=unit([0, 0], "grenade"), B=unit([-9, 0], morale=8), **members, **fields)


def test_morale_is_checked_at_the_first_loss_and_at_half():
    table = squad()
    assert hurt(table, "C", 1)["checks"] == []
    assert [len(hurt(table, name, check=[4, 4])["checks"]) for name in "CDEF"] == [1, 0, 1, 0]
    assert table.sheet("B").statuses == ()


@pytest.mark.parametrize(
    ("rule", "statuses", "out"),
    [("routs", ("routed",), True), ("marks", ("shaken",), False), ("no automatic checks", (), False)],
)
def test_a_roll_above_the_score_fails(rule, statuses, out):
    table = squad(house_rules={"failed_morale": rule})
    hurt(table, "C", check=[4, 5])
    assert (table.sheet("B").statuses, table.scene.defeated(table.unit("B"))) == (statuses, out)


def test_one_blast_makes_one_morale_check():
    victims = {name: unit([5, r], hp=1) for r, name in enumerate("CD")}
    table = fight(A=unit([0, 0], "grenade"), B=unit([-9, 0], morale=12), E=unit([-9, 1]), **victims)
    report = attack(table, "grenade", {"attack": [20]}, target="C")
    assert [check["unit"] for check in report["checks"]] == ["C", "D", "B"]


def test_saves_checks_and_morale_can_be_rolled_out_of_turn_in_one_click():
    scout = unit([5, 0], morale=7, saves={"luck": 12}, skills={"stealth": 2}, attributes={"dexterity": 1})
    table = fight("AB", A=unit([0, 0]), B=scout)

    def rolled(verb, *faces, **fields):
        (check,) = table.do(verb, "B", dice={"check": faces}, **fields)["checks"]
        return check["total"], check["passed"]

    for offer in map(offers(table, "B").get, ("save:luck", "check:stealth", "morale")):
        assert (offer.aim, offer.confirm, offer.refused) == ("none", False, None)
    assert [rolled("save", face, save="luck") for face in (11, 12)] == [(11, False), (12, True)]
    assert rolled("check", 3, 3, skill="Stealth", attribute="dexterity", difficulty=9) == (9, True)
    assert rolled("check", 4, 4, skill="pilot") == (7, False)
    assert rolled("morale", 3, 4) == (7, True)
    assert "no morale score" in table.refusal("morale", "A")


def test_saves_and_morale_take_a_modifier_entered_by_hand():
    table = fight("AB", A=unit([0, 0]), B=unit([5, 0], morale=7, saves={"luck": 12}))

    def rolled(offer, faces, **options):
        assert offers(table, "B")[offer].confirm
        command = table.ask("plan", unit="B", offer=offer, options=options).command
        (check,) = table.do(command.pop("do"), dice={"check": faces}, **command)["checks"]
        return check["total"], check["passed"]

    assert rolled("save", [10], save="luck", modifier=2) == (12, True)
    assert [modifier.value for modifier in table.lines(last=1)[0].modifiers] == [2]
    assert rolled("morale:modified", [4, 5], modifier=2) == (9, True)
    assert rolled("morale:modified", [3, 4], modifier=-1) == (7, False)
