import pytest

from combat.engine.refusals import Refusal
from combat.rulesets.swn import RULESET


@pytest.mark.parametrize(
    ("score", "modifier"), [(3, -2), (4, -1), (7, -1), (8, 0), (13, 0), (14, 1), (17, 1), (18, 2)]
)
def test_a_score_sets_its_own_modifier_only(score, modifier):
    sheet = RULESET.read_sheet({"scores": {"wisdom": score}, "attributes": {"strength": 3}})
    assert (sheet.attributes.wisdom, sheet.attributes.strength) == (modifier, 3)


@pytest.mark.parametrize("score", [2, 19])
def test_a_score_out_of_range_is_refused(score):
    with pytest.raises(Refusal, match=r"sheet\.scores\.strength"):
        RULESET.read_sheet({"scores": {"strength": score}})


def test_a_modifier_or_a_strain_cap_that_is_written_stands():
    written = {"attributes": {"constitution": 2}, "counters": [{"name": "System Strain", "most": 13}]}
    sheet = RULESET.read_sheet({"character_class": "warrior", "scores": {"constitution": 15}} | written)
    assert (sheet.attributes.constitution, sheet.counters[0].most) == (2, 13)
