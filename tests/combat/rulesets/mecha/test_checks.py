import pytest

from tests.support.fights import scenario


@pytest.mark.parametrize(
    ("face", "said"), [(6, "passes a Gunnery check with 15"), (5, "fails a Gunnery check with 14")]
)
def test_a_check_adds_reflexes_and_the_skill_and_costs_nothing(face, said):
    sheet = {"reflexes": 5, "skills": {"gunnery": 3}}
    fight = scenario("A . B", ruleset="mecha", turns=["B", "A"], A={"sheet": sheet})
    before = fight.sheet("A")
    plan = fight.ask("plan", unit="A", offer="check", options={"skill": "gunnery", "modifier": 1})
    assert plan.notes == ("d10 + 9, needing 15: 50%.",)
    fight.do("check", "A", skill="gunnery", modifier=1, dice={"check": [face]})
    assert (fight.log(last=1), fight.sheet("A")) == ([f"A {said}."], before)
