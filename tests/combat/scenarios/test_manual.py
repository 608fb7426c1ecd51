"""What docs/scenarios.md shows is run, and its schema is the reader's."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

from combat.engine.registry import installed
from combat.scenarios.referee import refereed
from combat.scenarios.scenario import scenario_from
from scripts.publish_schema import TARGET, schema

PAGE = Path(TARGET).with_name("scenarios.md").read_text(encoding="utf-8")
EXAMPLES = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", PAGE, re.S)]
PUBLISHED = json.loads(TARGET.read_bytes())


def test_the_published_schema_is_current():
    assert json.loads(schema()) == PUBLISHED, "Run: python scripts/publish_schema.py"


def test_the_examples_play_as_the_page_says():
    ambush, drawn = (refereed(scenario_from(example, "example")) for example in EXAMPLES)
    assert ambush["units"]["raider"]["sheet"]["hp"] == 2
    assert drawn["units"]["scout"]["at"] == [3, 0]


def test_the_schema_accepts_the_examples_and_demos_and_refuses_a_slip():
    for file in (*EXAMPLES, *(json.loads(game.demo.read_bytes()) for game in installed().values())):
        jsonschema.validate(file, PUBLISHED)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(EXAMPLES[0] | {"fog": "thick"}, PUBLISHED)
