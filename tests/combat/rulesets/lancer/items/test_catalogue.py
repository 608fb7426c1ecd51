"""What holds for every entry of the catalogue."""

import json
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from combat.abilities.definition.inspecting import every_effect
from combat.abilities.definition.simple_effects import Remind
from combat.abilities.definition.uses import Activated, Triggered
from combat.rulesets.lancer.abilities import catalogue
from combat.rulesets.lancer.sheet.library import DATA
from combat.rulesets.lancer.sheet.reading import READER, read_sheet
from tests.combat.rulesets.lancer.fights import offered
from tests.support.lancer_items import built, compendium, fight_of
from vtt.formats.lancer.written_sheets import with_items


def sheet_with(key):
    named = {"weapons": [key]} if key.startswith("mw_") else {"abilities": [key]}
    return read_sheet(with_items(named, compendium()))


@pytest.mark.parametrize("key", catalogue.entries())
def test_an_entry_is_a_sound_definition_of_an_item_that_exists(key):
    sheet, entry = sheet_with(key), catalogue.entries()[key]
    assert key in [each.id for each in catalogue.items_on(sheet)]
    abilities = catalogue.item_abilities(sheet)
    # A rank may count on the counters and marks of its talent's other ranks.
    family = [
        other
        for other in catalogue.entries()
        if other.partition(":")[0] == key.partition(":")[0] and other != key
    ]
    related = [each for other in family for each in catalogue.item_abilities(sheet_with(other))]
    assert READER.distinct([*abilities, *related], key, [])[: len(abilities)] == tuple(abilities)
    assert bool(entry.by_hand) == (entry.automation != "full")


def test_every_item_that_is_not_full_has_a_reminder_or_a_button_of_its_own():
    def speaks_up(ability):
        reminds = any(isinstance(each, Remind) and each.text for each in every_effect(ability.do))
        return isinstance(ability.use, Activated) or (isinstance(ability.use, Triggered) and reminds)

    silent = [
        key
        for key, entry in catalogue.entries().items()
        if entry.automation != "full"
        and not any(
            each.item == key and speaks_up(each) for each in catalogue.item_abilities(sheet_with(key))
        )
    ]
    assert silent == []


def test_no_item_is_in_two_files():
    keys = Counter(key for file in (DATA / "items").glob("*/*.json") for key in json.loads(file.read_bytes()))
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_item_that_does_something_has_a_test_that_fails_without_it():
    modules = (
        import_module(f"tests.combat.rulesets.lancer.items.{file.stem}")
        for file in Path(__file__).parent.glob("test_*.py")
    )
    tested = {
        key
        for module in modules
        for name, test in vars(module).items()
        if name.startswith("test_")
        for key in getattr(test, "items", ())
    }
    assert [key for key, entry in catalogue.entries().items() if entry.abilities and key not in tested] == []


def test_a_button_shows_its_own_published_text_and_not_its_definition():
    fight = fight_of(A=built(0, 0, "ms_type_3_projected_shield"), B=built(3))
    [ability, *_] = catalogue.item_abilities(fight.sheet("A"))
    [hint] = [each.hint for each in offered(fight).values() if each.ability == ability.key]
    assert f"{ability.name}: {hint[:40]}" in fight.sheet("A").features[0].text


def test_an_option_that_names_none_of_an_items_actions_is_refused():
    fight = fight_of(A=built(0, 0, "ms_pattern_b_hex_charges"), B=built(3))
    refusal = fight.refusal("use", "A", ability="ms_pattern_b_hex_charges", option="Firework", aim=[1, 0])
    assert refusal.startswith('There is no "Firework". Choose from: ')
