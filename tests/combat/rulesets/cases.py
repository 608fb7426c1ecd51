"""Worked cases: scenarios with an `expect` on their steps and units."""

import copy
import json
from pathlib import Path

import pytest

from combat.scenarios.referee import refereed
from combat.scenarios.scenario import scenario_from


def worked_cases():
    """Those in every game's `cases.json`."""
    files = sorted(Path(__file__).parent.glob("*/cases.json"))
    cases = [case for file in files for case in json.loads(file.read_text(encoding="utf-8"))]
    assert len(files) == len({case["ruleset"] for case in cases}) > 0
    return [pytest.param(case, id=f"{case['ruleset']}: {case['name']}") for case in cases]


def assert_holds(case):
    case = copy.deepcopy(case)
    steps = [{"refused": None} | step.pop("expect", {}) for step in case["script"]]
    expected = {"steps": steps, "units": case.pop("expect", {})}
    assert_matches(expected, refereed(scenario_from(case, "case")))


def assert_matches(expected, found):
    """An object matches on its own keys, a list item by item, and `$` keys say what a list holds."""
    match expected:
        case dict() if isinstance(found, list):
            assert len(found) == expected.get("$count", len(expected.get("$set", found)))
            assert all(item in found for item in expected.get("$set", []) + expected.get("$has", []))
            assert not any(item in found for item in expected.get("$lacks", []))
        case dict():
            for key, value in expected.items():
                assert_matches(value, bool(found[key]) if (key, value) == ("refused", True) else found[key])
        case list():
            for pair in zip(expected, found, strict=True):
                assert_matches(*pair)
        case _:
            assert found == (pytest.approx(expected, abs=0.002) if isinstance(expected, float) else expected)
