"""Trying an ability against a dummy."""

import pytest

from combat.abilities.definition.vocabulary import EVENTS
from combat.abilities.editor.games import reader_of
from combat.abilities.editor.trial import tried
from tests.combat.abilities.generating import Generator
from tests.support.fights import game

GAMES = ["lancer", "swn", "mecha"]
AIM = {"do": [{"kind": "modify", "stat": "attack"}]}


def trial(fields, name="lancer", seconds=60, **options):
    ability = reader_of(game(name)).read({"name": "Knack"} | fields)
    return tried(game(name), ability, seconds=seconds, **options)


def log(entries):
    return ["".join(word if isinstance(word, str) else word.name for word in each.words) for each in entries]


@pytest.mark.parametrize(
    ("name", "event"),
    [(name, event) for name in GAMES for event in EVENTS if event in reader_of(game(name)).vocabulary.events],
)
def test_every_shared_event_is_brought_about(name, event):
    found = trial(
        {
            "use": {
                "kind": "triggered",
                "on": event,
                "whose": "enemies",
                "within": 4 if event == "entered" else None,
            }
        },
        name,
    )
    assert found.went_off, found.verdict


@pytest.mark.parametrize("name", GAMES)
def test_any_definition_gets_a_verdict(name):
    generator = Generator(name, 1)
    for _ in range(12):
        assert trial(generator.ability("Knack"), name, seconds=0.3).verdict.startswith("Knack ")


def test_the_odds_are_given_with_and_without_it():
    (odds,) = trial(AIM).odds
    assert (odds.title, odds.without.chance) == ("Hero attacks Dummy with Rifle", pytest.approx(0.65))
    assert odds.with_it.chance == pytest.approx(0.65 + 3.5 / 20)
    assert [each.label for each in odds.with_it.modifiers] == ["Knack"]


def test_the_same_dice_are_played_without_it():
    found = trial({"do": [{"kind": "modify", "stat": "damage", "amount": "3"}]})
    with_it, without = ([each.harm.amount for each in entries if each.harm] for entries in found[3:5])
    assert with_it == [without[0] + 3]


def test_it_is_tried_on_its_owners_sheet_with_its_uses_back():
    sheet = {
        "weapons": [{"name": "Pike", "melee": True, "damage": {"kinetic": 2}}],
        "ability_usage": {"Knack": {"used": 1, "per": "mission"}},
    }
    use = {"kind": "triggered", "on": "hit"}
    found = trial(
        {"use": use, "when": [{"kind": "using", "word": "Pike"}], "limit": {"per": "mission"}}, sheet=sheet
    )
    assert "Hero hits Dummy with Pike." in log(found.entries)
    assert (found.went_off, found.setting) == (True, "The dummy stands 1 hex away.")


def test_another_dummy_is_tried_if_the_first_lacks_the_weapon():
    found = trial(
        {"use": {"kind": "triggered", "on": "attacked"}, "when": [{"kind": "using", "word": "melee"}]},
        "mecha",
    )
    assert found.went_off


def test_a_condition_that_it_asks_for_is_given():
    found = trial(AIM | {"when": [{"kind": "has", "name": "prone"}]})
    assert found.went_off
    assert "Dummy starts with Prone." in found.setting


def test_one_that_never_goes_off_says_what_it_needs():
    found = trial(
        {"use": {"kind": "triggered", "on": "turn_start"}, "when": [{"kind": "has", "name": "Doom"}]}
    )
    assert not found.went_off
    assert found.verdict.startswith("Knack never went off in ")
    assert found.verdict.endswith("It works only if I have Doom.")


def test_an_action_that_cannot_be_paid_for_says_why():
    found = trial({"use": {"kind": "activated"}, "spends": [{"counter": "Mana"}]})
    assert not found.went_off
    assert "Mana" in found.verdict


def test_the_work_is_bounded():
    found = trial(AIM, seconds=-1)
    assert not found.went_off
    assert "ran out of time" in found.verdict


def test_another_seed_rolls_other_dice():
    assert trial(AIM, seed=1).entries == trial(AIM, seed=1).entries != trial(AIM, seed=2).entries
