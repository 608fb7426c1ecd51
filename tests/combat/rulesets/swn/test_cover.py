"""S9."""

import pytest

from tests.combat.rulesets.swn.fights import aim, fight, refused_attack, unit


def cover(hexes, weapon="rifle", distance=5, rules=None, **fields):
    table = fight(hexes=hexes, A=unit([0, 0], weapon), B=unit([distance, 0]), house_rules=rules or {})
    return aim(table, weapon, **fields).modifier("cover")


@pytest.mark.parametrize(
    ("hexes", "expected"),
    [
        ({(5, 0): "woods"}, -2),
        ({(2, 0): "smoke", (3, 0): "woods"}, -2),
        ({(2, 0): "woods", (3, 0): "barricade"}, -4),
        ({(0, 0): "woods"}, None),
        ({(1, 0): "barricade"}, None),
        ({(6, 0): "barricade", (3, 0): "rough"}, None),
    ],
)
def test_s9_the_best_cover_counts_once(hexes, expected):
    assert cover(hexes) == expected


def test_s9_a_barricade_beside_both_counts():
    assert cover({(1, 0): "barricade"}, distance=2) == -4


def test_s9_melee_ignores_cover():
    assert cover({(1, 0): "barricade"}, "knife", distance=1, cover="heavy") is None


@pytest.mark.parametrize(
    ("material", "weapon", "expected"),
    [
        ("plywood", "rifle", -2),
        ("Plywood", "rocket launcher", 0),
        ("mirror", "laser rifle", -2),
        ("mirror", "anti-vehicle laser", -2),
        ("mirror", "plasma projector", 0),
        ("mirror", "rifle", 0),
        ("no cover", "rifle", 0),
        ("something else", "rifle", -4),
    ],
)
def test_s9_a_material_counts_by_weapon_class(material, weapon, expected):
    assert cover({(4, 0): {"terrain": "barricade", "material": material}}, weapon) == expected


def test_s9_a_hex_or_a_shot_can_be_overridden():
    assert cover({(4, 0): {"material": "heavy cover"}}) == -4
    assert cover({(4, 0): "barricade"}, cover="none") == 0
    assert cover({}, cover="light") == -2


def test_s9_a_gm_can_add_a_material():
    rules = {"materials": [{"name": "ice", "projectile": "heavy"}]}
    assert cover({(4, 0): {"material": "ice"}}, rules=rules) == -4


def test_s9_a_wreck_is_heavy_cover_and_a_building_blocks_the_shot():
    table = fight(A=unit([0, 0], "rifle"), B=unit([5, 0]), C=unit([4, 0], kind="vehicle", hp=0))
    assert aim(table, "rifle").modifier("cover") == -4
    table = fight(hexes={(3, 0): "building"}, A=unit([0, 0], "rifle"), B=unit([5, 0]))
    assert "no line of sight" in refused_attack(table, "rifle")
