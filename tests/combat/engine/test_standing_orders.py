import msgspec
import pytest

from tests.support.fights import PLAYER, SPECTATOR, scenario


def reaction(name):
    use = {"kind": "triggered", "on": "turn_end", "optional": True}
    return {"name": name, "use": use, "do": [{"kind": "heal", "amount": "1", "to": "me"}]}


@pytest.fixture
def fight():
    sheet = {"abilities": [reaction("Patch"), reaction("Weld")]}
    enemy = {"npc": True, "abilities": [reaction("Regrow")]}
    return scenario("A . B", ruleset="lancer", turns=["A", "B"], A={"sheet": sheet}, B={"sheet": enemy})


def orders(fight, actor=PLAYER, unit="A"):
    return {each.name: each.orders for each in fight.view(actor).units[unit].ability_orders}


def test_the_card_shows_the_orders_in_force_for_each_optional_ability(fight):
    fight.do_as(PLAYER, "orders", "A", orders="never", abilities=True)
    fight.do_as(PLAYER, "orders", "A", orders="always", ability="Weld")
    assert orders(fight) == {"Patch": "never", "Weld": "always"}
    assert orders(fight, SPECTATOR) == orders(fight, unit="B") == {}


def test_a_remembered_answer_is_not_asked_for_again(fight):
    fight.do("end_turn")
    assert fight.view(PLAYER).prompt.can_remember
    fight.do_as(PLAYER, "answer", choice="use:Weld", remember=True)
    assert orders(fight) == {"Patch": "never", "Weld": "always"}
    fight.do("end_turn")
    fight.do("answer", choice="no", remember=True)
    for _ in range(2):
        assert fight.do("end_turn")["prompt"] is None


def test_an_enemys_prompt_names_neither_the_unit_nor_its_ability(fight):
    fight.do("orders", "A", orders="never")
    fight.do("end_turn")
    fight.do("end_turn")
    prompt = fight.view(PLAYER).prompt
    assert (prompt.unit, prompt.text, prompt.can_remember) == (None, "Waiting for the GM.", False)
    fight.do("answer", choice="no")
    assert b"Regrow" not in msgspec.json.encode([fight.view(PLAYER), fight.lines(PLAYER)])
