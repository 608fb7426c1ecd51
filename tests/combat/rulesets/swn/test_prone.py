import pytest

from combat.tactics.autopilot import decide
from tests.combat.rulesets.swn.fights import aim, fight, offers, unit


@pytest.mark.parametrize(("weapon", "at", "value"), [("rifle", 5, -2), ("rifle", 1, 2), ("knife", 1, 2)])
def test_a_prone_target_is_harder_from_afar_and_easier_from_beside_it(weapon, at, value):
    table = fight(A=unit([0, 0], weapon), B=unit([at, 0], statuses=["prone"]))
    assert aim(table, weapon).modifier("prone") == value


def test_only_melee_suffers_from_lying_down():
    table = fight(A=unit([0, 0], "rifle", statuses=["prone"]), B=unit([1, 0]))
    assert (aim(table, "unarmed").modifier("lying"), aim(table, "rifle").modifier("lying")) == (-4, None)


def test_dropping_is_free_and_rising_is_a_move():
    table = fight("AB", A=unit([0, 0], "knife"), B=unit([2, 0]))
    assert "not prone" in table.refusal("stand", "A")
    table.do("drop_prone", "A")
    assert offers(table)["move"].cost == "Up to 2 hexes"
    assert "stand up" in table.refusal("charge", "A", weapon="knife", target="B")
    table.do("stand", "A")
    sheet = table.sheet("A")
    assert (sheet.statuses, sheet.tally.moved, sheet.tally.acted) == ((), True, False)


def test_a_vehicle_cannot_drop_prone():
    assert "Only a person" in fight(A=unit([0, 0], kind="vehicle")).refusal("drop_prone", "A")


def test_the_autopilot_stands_up_to_fight_in_melee():
    table = fight("BA", A=unit([0, 0]), B=unit([1, 0], "knife", statuses=["prone"]))
    assert decide(table.scene)["do"] == "stand"


def test_the_autopilot_stands_up_instead_of_crawling():
    table = fight("BA", A=unit([0, 0]), B=unit([8, 0], "knife", statuses=["prone"]))
    assert decide(table.scene)["do"] == "stand"
