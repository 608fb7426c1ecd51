"""Each game's worked cases."""

import pytest

from tests.combat.rulesets.cases import assert_holds, worked_cases


@pytest.mark.parametrize("case", worked_cases())
def test_case(case):
    assert_holds(case)
