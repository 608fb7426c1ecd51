import pytest

from tests.rulesets.cases import assert_holds, cases_beside


@pytest.mark.parametrize("case", cases_beside(__file__))
def test_case(case):
    assert_holds(case)
