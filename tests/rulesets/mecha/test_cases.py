"""Worked cases: scenarios with an `expect` on their steps and units."""

import json
from pathlib import Path

import pytest

from combat.scenarios.referee import refereed
from combat.scenarios.scenario import scenario_from

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def cut_to(expected, found):
    """What was found, with only the keys that are expected."""
    if isinstance(expected, dict):
        return {key: cut_to(value, found[key]) for key, value in expected.items()}
    if isinstance(expected, list) and len(expected) == len(found):
        return [cut_to(*pair) for pair in zip(expected, found, strict=True)]
    if expected is True and isinstance(found, str):
        return True
    return pytest.approx(found, abs=0.002) if isinstance(expected, float) else found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    case = json.loads(json.dumps(case))
    steps = [{"refused": None} | step.pop("expect", {}) for step in case["script"]]
    expected = {"steps": steps, "units": case.pop("expect", {})}
    assert cut_to(expected, refereed(scenario_from(case, "case"))) == expected
