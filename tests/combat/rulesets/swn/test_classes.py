"""The three classes, and the catalogue's powers, knacks, gear and fittings."""

import pytest

from combat.rulesets.swn import RULESET
from tests.combat.rulesets.swn.definitions import counter
from tests.combat.rulesets.swn.fights import aim, attack, damage, end_turns, fight, guard, unit

HIT = {"attack": [20], "damage": [6]}


def under_fire(*abilities, weapon="revolver", turns="free", shooter=None, **fields):
    return fight(
        turns, A=unit([0, 0], abilities=abilities, **fields), B=unit([5, 0], weapon, **(shooter or {}))
    )


def shoot(table, dice=HIT, weapon="revolver"):
    return attack(table, weapon, dice, by="B", target="A")


@pytest.mark.parametrize(
    ("name", "bonus", "saves", "counters"),
    [
        ("Warrior", 1, (12, 15, 14, 16, 13), ["System Strain"]),
        ("Expert", 0, (16, 15, 12, 11, 14), ["System Strain"]),
        ("Psychic", 0, (13, 12, 15, 16, 14), ["Psi points", "System Strain"]),
    ],
)
def test_a_class_gives_its_figures_and_counters(name, bonus, saves, counters):
    sheet = RULESET.read_sheet({"character_class": name})
    assert (sheet.attack_bonus, tuple(map(sheet.saves.of, sheet.saves.__struct_fields__))) == (bonus, saves)
    assert [each.name for each in sheet.counters] == counters


@pytest.mark.parametrize(
    "sheet",
    [
        {"character_class": "warrior"},
        {"abilities": ["veterans_luck"]},
        {"character_class": "warrior", "abilities": ["veterans_luck"]},
    ],
)
def test_a_warrior_cancels_one_hit_a_fight(sheet):
    table = fight(A=unit([0, 0], **sheet), B=unit([5, 0], "revolver"))
    assert shoot(table, {"attack": [1]})["prompt"] is None
    assert shoot(table, {"attack": [20]})["prompt"]
    assert not table.do("answer", choice="yes").attack["hit"]
    assert (shoot(table)["prompt"], table.sheet("A").hp) == (None, 44)
    assert RULESET.after_fight(table.sheet("A")).ability_usage == {}


def test_an_expert_rerolls_a_skill_check_but_not_first_aid():
    dying = unit([1, 0], hp=0, statuses=["dying"])
    table = fight(A=unit([0, 0], character_class="expert"), P=dying)
    assert table.do("stabilise", "A", target="P", dice={"check": [1, 1]})["prompt"] is None
    table.do("check", "A", skill="pilot", dice={"check": [1, 1]})
    assert table.do("answer", choice="yes", dice={"check": [6, 6]})["checks"][0]["passed"]


def test_a_shield_spends_a_psi_point_and_changes_the_odds_for_three_turns():
    table = under_fire("force_screen", turns="AB", character_class="psychic")
    table.do("use", "A", ability="force_screen", target="A")
    assert counter(table, "A", "Psi points") == 3
    chances = []
    table.do("end_turn")
    for _ in range(4):
        chances.append(aim(table, "revolver", by="B", target="A").attack["chance"])
        end_turns(table)
    assert chances == pytest.approx([0.4, 0.4, 0.4, 0.5])
    assert RULESET.rested(table.sheet("A")).counters[0].now == 4


def test_a_teleport_is_a_move_that_provokes_nothing_and_needs_points():
    points = [{"name": "Psi points", "most": 1}]
    table = fight("AB", A=unit([1, 0], abilities=["short_jump"], counters=points), B=guard())
    assert "limit is 10" in table.refusal("use", "A", ability="short_jump", aim=[12, 0])
    assert table.do("use", "A", ability="short_jump", aim=[11, 0])["prompt"] is None
    assert (list(table.unit("A").at), table.sheet("A").tally.acted) == ([11, 0], False)
    assert "takes 1 Psi points" in table.refusal("use", "A", ability="short_jump", aim=[5, 0])


@pytest.mark.parametrize(("ability", "healed"), [("mending_touch", 5), ("healing_stim", 4)])
def test_healing_strains_the_patient_and_fails_at_the_cap(ability, healed):
    strain = [{"name": "System Strain", "most": 1, "counts": "strain"}]
    patient = unit([1, 0], hp=0, max_hp=20, statuses=["dying"], counters=strain)
    table = fight(A=unit([0, 0], abilities=[ability]), P=patient)
    table.do("use", "A", ability=ability, target="P", dice={"effect": [5]})
    assert (table.sheet("P").hp, counter(table, "P", "System Strain")) == (healed, 1)
    assert "cannot be used on P" in table.refusal("use", "A", ability=ability, target="P")


def test_a_patch_is_spent_whether_or_not_it_stabilises():
    medic = unit([0, 0], abilities=["lazarus_patch"], skills={"medical": 1})
    table = fight(A=medic, P=unit([1, 0], hp=0, statuses=["dying"]))
    table.do("use", "A", ability="lazarus_patch", target="P", dice={"effect": [2, 2]})
    assert table.sheet("P").statuses == ("dying",)
    table.do("use", "A", ability="lazarus_patch", target="P", dice={"effect": [2, 3]})
    assert (table.sheet("P").statuses, table.sheet("A").ability_usage["lazarus_patch"].used) == (
        ("stable",),
        2,
    )


def test_a_combat_stim_helps_for_the_fight():
    table = under_fire("combat_stim", character_class="expert")
    table.do("use", "A", ability="combat_stim", target="A")
    assert (shoot(table).attack["damage"], counter(table, "A", "System Strain")) == (5, 2)


def test_a_psychic_blunts_a_wound_to_an_ally():
    table = fight(A=unit([0, 0]), P=unit([0, 2], abilities=["blunt_the_blow"]), B=unit([5, 0], "revolver"))
    shoot(table)
    assert table.do("answer", choice="yes").attack["damage"] == 3


def test_a_shove_pushes_and_knocks_prone():
    table = under_fire("unseen_shove")
    table.do("use", "A", ability="unseen_shove", target="B", dice={"check": [1]})
    assert (list(table.unit("B").at), table.sheet("B").statuses) == ([7, 0], ("prone",))


def test_a_glimpse_ahead_rerolls_a_miss():
    table = under_fire("glimpse_ahead")
    attack(table, "unarmed", bend={"range": 10})
    assert table.do("answer", choice="yes", dice={"attack": [19]}).attack["hit"]


def test_a_riposte_spends_a_free_attack():
    table = fight("BA", A=guard(abilities=["riposte"], orders="always"), B=unit([1, 0], "knife", facing=3))
    report = attack(table, "knife", {"attack": [1, 20], "damage": [3, 3]}, by="B", target="A")
    assert [each["damage"] for each in report["attacks"]] == [0, 7]
    assert table.sheet("A").tally.free_attacks_made == 1


def test_stubbornness_waits_for_the_last_blow():
    table = under_fire("too_stubborn_to_fall", hp=8)
    assert [shoot(table) and table.sheet("A").hp for _ in range(3)] == [2, 1, 0]


def test_sealed_plating_ignores_a_knife_but_not_a_monoblade():
    table = fight(A=unit([0, 0], "knife", "monoblade"), B=unit([1, 0], abilities=["sealed_plating"]))
    assert (damage(table, "knife", 4), damage(table, "monoblade", 2, 2, drop_held=True)) == (0, 4)


@pytest.mark.parametrize(("fitting", "lost"), [(None, 12), ("ceramic_overlay", 7), ("heavy_plating", 2)])
def test_plating_takes_off_ap(fitting, lost):
    table = under_fire(*filter(None, [fitting]), weapon="anti-vehicle laser", kind="mech", armor=10)
    assert shoot(table, {"attack": [20], "damage": [4, 4, 4]}, "anti-vehicle laser").attack["damage"] == lost


@pytest.mark.parametrize(("kind", "chance"), [("person", 0.5), ("vehicle", 0.4)])
def test_jamming_works_against_machines(kind, chance):
    table = under_fire("jamming_suite", kind="suit_mech", shooter={"kind": kind})
    assert aim(table, "revolver", by="B", target="A").attack["chance"] == pytest.approx(chance)


def test_a_spare_cell_cancels_one_failed_ammo_check():
    mech = unit([0, 0], "railgun", "heavy machine gun", kind="mech", abilities=["spare_ammunition_cell"])
    table = fight(A=mech, B=unit([5, 0]))
    attack(table, "railgun")
    attack(table, "heavy machine gun")
    table.do("end_combat", dice={"check": [1, 1, 1, 1]})
    assert [each.dry for each in table.sheet("A").weapons] == [(), ("standard",)]


def test_an_escape_pod_rolls_the_wreck_save_twice():
    table = under_fire("escape_pod", kind="suit_mech", hp=1)
    shoot(table, HIT | {"effect": [2, 15]})
    assert "A rolls 15 for Escape pod, which passes." in table.log()
