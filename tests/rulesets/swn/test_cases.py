"""Worked cases: scenarios with an `expect` on their steps and units."""

import json
from pathlib import Path

import pytest

from combat.scenarios.referee import refereed
from combat.scenarios.scenario import scenario_from

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def check(expected, found):
    match expected:
        case {"$has": items}:
            assert set(items) <= set(found)
        case {"$lacks": items}:
            assert set(items).isdisjoint(found)
        case dict():
            for key, value in expected.items():
                check(value, bool(found[key]) if (key, value) == ("refused", True) else found[key])
        case list():
            for pair in zip(expected, found, strict=True):
                check(*pair)
        case _:
            assert found == expected


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    script = [{key: step[key] for key in step.keys() - {"expect"}} for step in case["script"]]
    file = {key: case[key] for key in case.keys() - {"expect"}} | {"script": script}
    result = refereed(scenario_from(file, "case"))
    check([{"refused": None} | step.get("expect", {}) for step in case["script"]], result["steps"])
    check(case.get("expect", {}), result["units"])
