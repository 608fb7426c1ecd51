"""Items that change a Rest."""

import pytest

from combat.engine.refusals import Refusal
from combat.engine.rests import taken
from combat.rulesets.lancer.sheet.reading import read_sheet
from tests.combat.rulesets.lancer.fights import (
    gun,
)
from tests.support.fights import game
from tests.support.lancer_items import built, item

WORN = {"hp": 5, "max_hp": 20, "structure": 2, "max_structure": 4, "weapons": [gun(limited=3) | {"used": 2}]}


def worn(*items):
    return read_sheet(built(0, 0, *items, **WORN)["sheet"])


def rested(sheet, **chosen):
    return taken(game("lancer"), game("lancer")._rests()[0], sheet, chosen, by_gm=False)


@item("mf_standard_pattern_i_everest:t1")
def test_structure_costs_one_repair():
    assert rested(worn("mf_standard_pattern_i_everest:t1"), structure=2).repairs == 3


@item("mf_balor:t2")
def test_hp_comes_back_unasked():
    sheet = rested(worn("mf_balor:t2"))
    assert (sheet.hp, sheet.repairs) == (20, 5)


@item("t_grease_monkey:1")
def test_two_repairs_buy_a_limited_use():
    sheet = rested(worn("t_grease_monkey:1"), restock=1)
    assert (sheet.weapons[0].used, sheet.repairs) == (1, 3)


@item("t_grease_monkey:3")
def test_one_supply_drop_a_mission_serves_the_party():
    caller = rested(worn("t_grease_monkey:3"), supply_drop=1)
    for sheet in (caller, rested(worn(), allys_drop=1)):
        assert (sheet.weapons[0].used, sheet.structure, sheet.repairs) == (1, 3, 5)
    with pytest.raises(Refusal):
        rested(caller, supply_drop=1)
    assert rested(game("lancer").rested(caller), supply_drop=1).structure == 4
