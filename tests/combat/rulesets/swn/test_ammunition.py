"""Magazines, S20 and S21."""

import pytest

from tests.combat.rulesets.swn.fights import attack, damage, end_turns, fight, refused_attack, unit

LAUNCHER = "rocket launcher"


def range_day(*weapons, turns="free", target=None, **fields):
    return fight(turns, A=unit([0, 0], *weapons, **fields), B=unit([5, 0], **(target or {})))


def rocketeer(turns="free", target=None):
    return range_day(LAUNCHER, "rifle", turns=turns, target=target, kind="suit_mech", ammunition_cells=True)


def switch(table, ammo="anti-personnel"):
    table.do("switch_ammo", "A", weapon=LAUNCHER, ammo=ammo)


def totals(table, *faces):
    return [
        (check["total"], check["passed"]) for check in table.do("end_combat", dice={"check": faces})["checks"]
    ]


def test_a_burst_takes_three_rounds():
    table = range_day({"name": "combat rifle", "magazine": 5})
    attack(table, "combat rifle", burst=True)
    assert "has 2" in refused_attack(table, "combat rifle", burst=True)
    assert "cannot fire bursts" in refused_attack(range_day("rifle"), "rifle", burst=True)


def test_reloading_is_an_action():
    table = range_day("sniper rifle", turns="AB")
    assert "fully loaded" in table.refusal("reload", "A")
    attack(table, "sniper rifle")
    end_turns(table)
    assert "is empty" in refused_attack(table, "sniper rifle")
    table.do("reload", "A")
    assert "one action" in refused_attack(table, "sniper rifle")
    end_turns(table)
    attack(table, "sniper rifle")


@pytest.mark.parametrize(
    ("weapon", "kind", "checks"),
    [
        ("heavy machine gun", "person", [(8, True)]),
        ("railgun", "mech", [(8, True)]),
        ("anti-vehicle laser", "mech", []),
        ("shotgun", "suit_mech", [(7, False)]),
        ("shotgun", "person", []),
        ("laser rifle", "suit_mech", []),
    ],
)
def test_s20_each_ammo_weapon_that_fired_checks_once_with_its_own_skill(weapon, kind, checks):
    table = range_day(weapon, LAUNCHER, kind=kind, skills={"gunnery": 2, "projectile": 1})
    attack(table, weapon)
    attack(table, weapon)
    assert totals(table, 3, 3) == checks


def test_s20_shots_are_not_counted_and_failure_leaves_it_dry_until_a_rest():
    table = range_day("sniper rifle", kind="suit_mech", skills={"projectile": None})
    attack(table, "sniper rifle")
    attack(table, "sniper rifle")
    assert totals(table, 4, 4) == [(7, False)]
    table.do("start_combat", free=True)
    assert "run out" in refused_attack(table, "sniper rifle")
    assert totals(table) == []
    assert table.ruleset.after_fight(table.sheet("A")).weapons[0].dry == ("standard",)
    assert table.ruleset.rested(table.sheet("A")).weapons[0].dry == ()


def test_s20_a_dropped_weapon_is_checked_too():
    table = range_day("heavy machine gun")
    attack(table, "heavy machine gun")
    table.do("drop", "A")
    assert totals(table, 1, 1) == [(2, False)]
    table.do("pick_up", "A")
    assert "run out" in refused_attack(table, "heavy machine gun")


@pytest.mark.parametrize(
    ("target", "anti_vehicle", "anti_personnel"),
    [({"kind": "mob", "hit_dice": 40}, 7, 21), ({"kind": "mech", "armor": 8}, 18, 13), ({}, 21, 21)],
)
def test_s21_the_two_rockets(target, anti_vehicle, anti_personnel):
    table = rocketeer(target=target)
    assert damage(table, LAUNCHER, 10, 6, 5) == anti_vehicle
    switch(table)
    assert damage(table, LAUNCHER, 10, 6, 5) == anti_personnel


def test_s21_switching_is_free_but_takes_until_the_next_turn():
    table = rocketeer("AB")
    attack(table, "rifle")
    switch(table)
    end_turns(table)
    switch(table, "Anti-Vehicle")
    assert "switching rockets" in refused_attack(table, LAUNCHER)
    end_turns(table)
    attack(table, LAUNCHER)


def test_s21_switching_needs_cells_a_launcher_and_another_kind():
    def refusal(table, weapon=LAUNCHER, ammo="anti-personnel"):
        return table.refusal("switch_ammo", "A", weapon=weapon, ammo=ammo)

    assert "Ammunition Cells" in refusal(range_day(LAUNCHER))
    assert "only one kind" in refusal(rocketeer(), "rifle")
    assert "already" in refusal(rocketeer(), ammo="anti-vehicle")
    assert "Rockets are" in refusal(rocketeer(), ammo="confetti")


def test_s21_each_kind_fired_is_checked_on_its_own():
    table = rocketeer()
    attack(table, LAUNCHER)
    switch(table)
    attack(table, LAUNCHER)
    assert totals(table, 4, 4, 1, 1) == [(8, True), (2, False)]
    assert "run out of anti-personnel" in refused_attack(table, LAUNCHER)
    switch(table, "anti-vehicle")
    attack(table, LAUNCHER)


def test_s21_a_kind_that_was_only_loaded_is_not_checked():
    table = rocketeer()
    attack(table, LAUNCHER)
    switch(table)
    assert totals(table, 1, 1) == [(2, False)]
    attack(table, LAUNCHER)
