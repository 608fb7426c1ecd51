"""docs/abilities.md, read as its reader would."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from combat.abilities.definition import vocabulary
from combat.abilities.definition.ability import Ability, Effect
from combat.abilities.definition.choices import Choose
from combat.abilities.definition.fields import Duration, Relation, Role
from combat.abilities.definition.predicates import Test as AnyTest
from combat.abilities.definition.wording.sentences import sentence
from combat.abilities.editor.games import reader_of
from combat.abilities.editor.trial import tried
from tests.support.fights import game

PAGE = (Path(__file__).parents[4] / "docs/abilities.md").read_text(encoding="utf-8")
EXAMPLES = [(json.loads(raw), quoted) for raw, quoted in re.findall(r"```json\n([^`]*)```\n\n> (.*)", PAGE)]


def test_every_example_has_its_sentence():
    assert len(EXAMPLES) == PAGE.count("```json") > 0


@pytest.mark.parametrize(("raw", "quoted"), EXAMPLES, ids=[raw["name"] for raw, _ in EXAMPLES])
def test_an_example_reads_as_quoted_and_goes_off(raw, quoted):
    lancer = game("lancer")
    ability = reader_of(lancer).read(raw)
    assert sentence(reader_of(lancer).vocabulary, ability) == quoted
    trial = tried(lancer, ability, seconds=60)
    assert trial.went_off, trial.verdict
    assert trial.entries != trial.entries_without


def test_the_reference_has_every_shared_word():
    parts = [part for union in (Effect, AnyTest, Choose) for part in get_args(union)]
    words = {
        *(part.__struct_config__.tag for part in parts),
        *(field for part in (Ability, *parts) for field in part.__struct_fields__),
        *(word for kind in (Duration, Relation, Role) for word in get_args(kind)),
        *(*vocabulary.EVENTS, *vocabulary.STATS, *vocabulary.TRAITS, *vocabulary.FIGURES),
    }
    assert words - set(re.findall(r"`([\w ]+)`", PAGE.partition("## Reference")[2])) == set()
