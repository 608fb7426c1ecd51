import pytest

from tests.combat.rulesets.swn.fights import attack, end_turns, fight, guard, offers, unit


def psychic(power, turns="free", target=None, **fields):
    return fight(turns, A=unit([0, 0], powers=[power]), B=unit([5, 0], "rifle", **(target or {})), **fields)


@pytest.mark.parametrize(("halves", "face", "lost"), [(True, 14, 9), (True, 15, 4), (False, 15, 0)])
def test_a_save_halves_or_stops_the_dice(halves, face, lost):
    table = psychic({"name": "jolt", "range": 10, "save": "mental", "save_halves": halves, "dice": "2d6"})
    table.do("use", "A", power="jolt", target="B", dice={"damage": [4, 5], "check": [face]})
    assert table.sheet("B").hp == 50 - lost


def test_range_uses_and_the_action_are_enforced():
    assert "past the 9 m" in psychic({"range": 9}).refusal("use", "A", power="power", target="B")
    table = psychic({"uses": 1, "dice": "1d4", "does": "roll only", "effect": "The lights dim."}, "AB")
    table.do("use", "A", power="power", dice={"effect": [3]})
    assert table.log(last=1) == ["A uses power.", "A rolls 3 for power."]
    assert "The lights dim." in [detail.value for detail in table.lines(last=1)[0].details]
    assert table.sheet("A").powers[0].used == 1
    assert "one action" in offers(table)["use:power"].refused
    end_turns(table)
    assert "no uses" in table.refusal("use", "A", power="power")


@pytest.mark.parametrize("distracting", [True, False])
def test_s12_a_distracting_power_provokes_first(distracting):
    power = {"name": "ward", "condition": "Warded", "distracting": distracting}
    table = fight(A=unit([1, 0], hp=1, powers=[power]), B=guard(orders="always"))
    table.do("use", "A", power="ward", dice={"attack": [20]})
    assert table.sheet("A").statuses == (("dying",) if distracting else ("warded",))


def test_a_stun_costs_the_target_one_turn():
    table = psychic("still the limbs", "AB")
    table.do("use", "A", power="still the limbs", target="B", dice={"check": [1]})
    table.do("end_turn")
    assert "stunned" in table.refusal("attack", "B", weapon="rifle", target="A")
    end_turns(table)
    attack(table, "rifle", by="B", target="A")


def test_an_area_power_reaches_everyone_in_it_and_hits_a_mob_straight():
    table = psychic(
        {"range": 20, "blast": 2, "dice": 7}, target={"kind": "mob"}, C=unit([4, 0]), D=unit([2, 0])
    )
    table.do("use", "A", power="power", aim=[5, 0])
    assert [table.sheet(each).health for each in "BCD"] == [5, 43, 50]


def test_healing_raises_the_dying_but_not_the_dead():
    dying = unit([1, 0], hp=0, max_hp=3, statuses=["dying"])
    table = fight(A=unit([0, 0], powers=["mending touch"]), P=dying, Q=unit([0, 1], hp=0, statuses=["dead"]))
    table.do("use", "A", power="mending touch", target="P", dice={"effect": [8]})
    assert (table.sheet("P").hp, table.sheet("P").statuses) == (3, ())
    assert "out of the fight" in table.refusal("use", "A", power="mending touch", target="Q")


def test_a_healing_blast_raises_the_fallen_in_it_but_no_wreck():
    mist = {"name": "mist", "range": 10, "blast": 2, "dice": 3, "does": "healing"}
    fallen = {"hp": 0, "max_hp": 9, "statuses": ["dying"]}
    table = fight(
        A=unit([0, 0], powers=[mist]),
        P=unit([3, 0], **fallen),
        Q=unit([4, 0], hp=1, max_hp=9),
        R=unit([5, 0], **fallen),
        B=unit([2, 0], kind="mech", hp=0, max_hp=9),
    )
    table.do("use", "A", power="mist", aim=[3, 0])
    assert [table.sheet(each).hp for each in "PQRB"] == [3, 4, 0, 0]


@pytest.mark.parametrize(("does", "changed"), [("healing", 8), ("damage", 2)])
def test_a_blast_of_either_kind_stops_short_of_a_unit_high_above_it(does, changed):
    mist = {"name": "mist", "range": 10, "blast": 2, "dice": 3, "does": does}
    hurt = {"hp": 5, "max_hp": 9}
    table = fight(
        A=unit([0, 0], powers=[mist]), P=unit([3, 0], **hurt), Q=unit([4, 0], **hurt) | {"altitude": 12}
    )
    table.do("use", "A", power="mist", aim=[3, 0])
    assert [table.sheet(each).hp for each in "PQ"] == [changed, 5]


def test_a_power_for_one_target_cannot_be_aimed_at_a_hex():
    assert "Choose a target" in psychic("mind spike").refusal("use", "A", power="mind spike", aim=[5, 0])
