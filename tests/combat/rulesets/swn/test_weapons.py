"""S14 to S19, and the base rules for attacks, damage and Armor."""

from itertools import product

import pytest

from tests.combat.rulesets.swn.fights import aim, attack, damage, end_turns, fight, refused_attack, unit
from tests.support.fights import PLAYER


def shooting(weapon, shooter=None, turns="free", **target):
    return fight(turns, A=unit([0, 0], weapon, **(shooter or {})), B=unit([1, 0], facing=3, **target))


@pytest.mark.parametrize("weapon", ["heavy machine gun", "rocket launcher", "railgun", "anti-vehicle laser"])
def test_s14_gunnery_is_ready_two_rounds_later(weapon):
    table = shooting(weapon, turns="BA")
    table.do("end_turn")
    attack(table, weapon)
    assert table.log(last=1)[-1] == f"A's {weapon} is gunnery, and cools until round 3."
    end_turns(table)
    assert "ready in round 3" in refused_attack(table, weapon)
    end_turns(table)
    attack(table, weapon)


def test_s14_each_weapon_cools_alone():
    table = fight("AB", A=unit([0, 0], "railgun", "railgun", kind="mech"), B=unit([5, 0]))
    for weapon in ("railgun", "railgun 2", "railgun"):
        attack(table, weapon)
        end_turns(table)
    assert "cools" in refused_attack(table, "railgun")


def test_s14_holds_for_a_readied_shot_and_yields_to_the_gm():
    table = shooting("railgun", turns="AB")
    attack(table, "railgun")
    end_turns(table)
    table.do("ready", "A")
    table.do("end_turn")
    assert "cools" in refused_attack(table, "railgun")
    attack(table, "railgun", override=True)


def test_s14_dropping_a_gun_does_not_cool_it():
    table = shooting("railgun", turns="AB")
    attack(table, "railgun")
    table.do("drop", "A")
    table.do("end_turn")
    table.do("pick_up", "B")
    end_turns(table)
    assert "cools" in table.refusal("attack", "B", weapon="railgun", target="A")


@pytest.mark.parametrize(("level", "bonus"), [(None, 0), (0, 0), (2, 2)])
def test_s15_a_monoblade_deals_2d6_and_the_melee_level(level, bonus):
    assert damage(shooting("monoblade", {"skills": {"melee": level}}), "monoblade", 6, 6, 6) == 12 + bonus


@pytest.mark.parametrize(
    ("weapon", "suit", "face", "torn"),
    [
        ("void carbine", True, 20, True),
        ("suit ripper", True, 20, True),
        ("void carbine", True, 1, False),
        ("void carbine", False, 20, False),
        ("rifle", True, 20, False),
    ],
)
def test_s16_a_hit_tears_a_worn_suit(weapon, suit, face, torn):
    table = shooting(weapon, vacc_suit=suit)
    attack(table, weapon, {"attack": [face]})
    assert table.sheet("B").statuses == (("suit_torn",) if torn else ())


@pytest.mark.parametrize(("weapon", "dealt"), [("void carbine", 0), ("mag pistol", 12)])
def test_s16_a_void_carbine_spares_a_ships_systems(weapon, dealt):
    assert damage(shooting(weapon, kind="vehicle", ship_system=True), weapon, 6, 6) == dealt


@pytest.mark.parametrize(
    ("weapon", "target", "dealt"),
    [
        ("mag rifle", {"kind": "vehicle", "armor": 6}, 10),
        ("mag pistol", {"kind": "suit_mech", "armor": 6}, 8),
        ("mag rifle", {"kind": "suit_mech", "armor": 3}, 12),
        ("mag rifle", {"kind": "suit_mech", "armor": 20}, 0),
        ("mag rifle", {"kind": "mech"}, 0),
        ("mag rifle", {"kind": "vehicle", "tank": True}, 0),
        ("void carbine", {"kind": "vehicle", "armor": 6}, 6),
        ("void carbine", {"armor": 6}, 12),
        ("railgun", {"kind": "suit_mech", "armor": 12}, 18),
        ("railgun", {"kind": "mech", "armor": 12}, 6),
        ("rocket launcher", {"kind": "mech", "armor": 12}, 11),
        ("anti-vehicle laser", {"kind": "mech", "armor": 8}, 18),
    ],
)
def test_s17_armor_and_ap(weapon, target, dealt):
    table = shooting(weapon, **target)
    assert damage(table, weapon, 6, 6, 6) == dealt
    assert table.sheet("B").hp == 50 - dealt


@pytest.mark.parametrize(("ignores", "dealt"), [(True, 18), (False, 11)])
def test_the_gm_can_let_light_armor_count_against_gunnery(ignores, dealt):
    table = fight(
        A=unit([0, 0], "rocket launcher"),
        B=unit([5, 0], kind="suit_mech", armor=12),
        house_rules={"gunnery_ignores_light_armor": ignores},
    )
    assert damage(table, "rocket launcher", 6, 6, 6) == dealt


@pytest.mark.parametrize(
    ("target", "dealt"),
    [
        ({"ac": 5, "attributes": {"dexterity": 2}}, 24),
        ({"ac": 4, "attributes": {"dexterity": -1}}, 16),
        ({"ac": 4, "statuses": ["charging"]}, 16),
        ({"ac": 1}, 16),
        ({"kind": "vehicle"}, 8),
        ({"kind": "suit_mech", "ac": 2, "armor": 3}, 5),
        ({"kind": "mech"}, 0),
    ],
)
def test_s18_a_spike_thrower_loses_dice_to_worn_armour_and_machines(target, dealt):
    assert damage(shooting("spike thrower", **target), "spike thrower", 8, 8, 8) == dealt


@pytest.mark.parametrize("kind", ["person", "suit_mech", "mech"])
@pytest.mark.parametrize(
    ("weapon", "bonus"),
    [("laser pistol", 2), ("thermal pistol", 2), ("anti-vehicle laser", 0), ("revolver", 0)],
)
def test_s19_personal_energy_weapons_get_two(kind, weapon, bonus):
    assert aim(shooting(weapon, {"kind": kind}), weapon).attack["modifier"] == bonus


def test_the_attack_adds_everything_with_its_reason():
    shooter = {"attack_bonus": 3, "skills": {"energy": None}, "attributes": {"dexterity": 1, "strength": 2}}
    table = shooting("laser rifle", shooter, ac=5, attributes={"dexterity": 2})
    shot = attack(table, "laser rifle", {"attack": [12], "damage": [4]}, burst=True, modifier=-1).attack
    parts = {part["id"]: part["value"] for part in shot["modifiers"]}
    assert parts == {"attack_bonus": 3, "skill": -2, "attribute": 1, "energy": 2, "burst": 2, "by_hand": -1}
    assert (shot["total"], shot["hit"], shot["damage"]) == (20, True, 7)


@pytest.mark.parametrize(("kind", "dealt"), [("person", 1), ("vehicle", 0)])
def test_a_hit_deals_at_least_one_before_armor(kind, dealt):
    table = shooting("revolver", {"attributes": {"dexterity": -2}}, kind=kind, armor=1)
    assert damage(table, "revolver", 1) == dealt


@pytest.mark.parametrize(
    ("weapon", "bonus", "ac"), list(product(["laser rifle", "knife", "grenade"], [-15, 0, 4, 25], [-2, 4, 9]))
)
def test_the_previewed_chance_is_the_share_of_faces_that_hit(weapon, bonus, ac):
    table = fight(hexes={(1, 0): "woods"}, A=unit([0, 0], weapon, attack_bonus=bonus), B=unit([1, 0], ac=ac))
    chance = aim(table, weapon).data["attacks"][-1]["chance"]
    hits = []
    for face in range(1, 21):
        hits.append(attack(table, weapon, {"attack": [face]})["attacks"][-1]["hit"])
        table.do("undo")
    assert chance == sum(hits) / 20
    assert (hits[0], hits[-1]) == (False, True)


def test_secret_defences_stay_out_of_a_players_preview_and_log():
    target = unit([3, 0], kind="vehicle", ac=3, armor=7)
    table = fight(A=unit([0, 0], "rifle"), B=target, show_defences=False)
    plan = table.ask("plan", PLAYER, unit="A", offer="attack:rifle", pick={"unit": "B"})
    damage(table, "rifle", 8)
    for secret in ("Armor", "AC 3"):
        assert secret not in f"{plan} {table.lines(PLAYER)}"
        assert secret in str(table.lines())
