import pytest

from tests.support.fights import scenario


def checks_after_a_death(behind_the_door, **fields):
    """B and C are the patrol in the corridor, and D and E are walled in."""
    edges = [{"at": [q, 0], "direction": way} for q in (5, 7) for way in range(6)]
    guard = {"sheet": {"morale": 7}}
    patrol = guard | {"group": fields.pop("patrol", "patrol")}
    others = dict.fromkeys("DE", guard | behind_the_door)
    table = scenario(
        "A . B C . D . E", ruleset="swn", map={"edges": edges}, B=patrol, C=patrol, **others, **fields
    )
    return "".join(check["unit"] for check in table.do("damage", units=["B"], amount="99")["checks"])


@pytest.mark.parametrize(
    "others", [{"group": "crew"}, {}, {"dormant": True}, {"group": "patrol", "arrives": 3}]
)
def test_a_loss_tests_only_its_own_group(others):
    assert checks_after_a_death(others) == "C"


def test_those_with_no_group_count_as_one_unless_they_are_dormant():
    assert checks_after_a_death({}, patrol="") == "CDE"
    assert checks_after_a_death({"dormant": True}, patrol="") == "C"


def test_the_house_rule_tests_the_whole_side():
    assert checks_after_a_death({"group": "crew"}, house_rules={"morale_by_group": False}) == "CDE"
