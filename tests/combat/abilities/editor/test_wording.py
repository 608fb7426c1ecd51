"""Sentences that a plain joining of words would get wrong."""

import pytest

from combat.abilities.definition.wording.sentences import sentence
from combat.abilities.editor.games import reader_of
from tests.support.fights import game

ACTION = {"use": {"kind": "activated"}}
AIM = [{"kind": "modify", "stat": "attack"}]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (ACTION | {"do": [{"kind": "save", "save": "agility"}]}, "Quick: make an Agility save."),
        (ACTION | {"do": [{"kind": "heal", "amount": "grit"}]}, "HP equal to grit"),
        (ACTION | {"spends": [{"counter": "Edge points"}]}, "Costs 1 Edge point."),
        (
            {"when": [{"kind": "not", "tests": [{"kind": "using", "word": "tech"}]}], "do": AIM},
            "it is not a tech attack",
        ),
        (
            {"when": [{"kind": "not", "tests": [{"kind": "has", "name": "prone", "who": "me"}]}], "do": AIM},
            "I do not have Prone",
        ),
    ],
)
def test_a_sentence_is_grammatical(fields, words):
    reader = reader_of(game("lancer"))
    assert words in sentence(reader.vocabulary, reader.read({"name": "Knack"} | fields))
