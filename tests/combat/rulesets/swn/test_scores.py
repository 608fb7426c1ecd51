import pytest

from combat.engine.refusals import Refusal
from combat.rulesets.swn import RULESET
from tests.support.fights import as_json


@pytest.mark.parametrize(
    ("score", "modifier"), [(3, -2), (4, -1), (7, -1), (8, 0), (13, 0), (14, 1), (17, 1), (18, 2)]
)
def test_a_score_sets_its_own_modifier_only(score, modifier):
    sheet = RULESET.read_sheet({"scores": {"wisdom": score}, "attributes": {"wisdom": 5, "strength": 3}})
    assert (sheet.attributes.wisdom, sheet.attributes.strength) == (modifier, 3)


@pytest.mark.parametrize("score", [2, 19])
def test_a_score_out_of_range_is_refused(score):
    with pytest.raises(Refusal, match=r"sheet\.scores\.strength"):
        RULESET.read_sheet({"scores": {"strength": score}})


def test_the_strain_cap_follows_constitution_through_an_edit():
    whole = as_json(RULESET.read_sheet({"character_class": "warrior", "scores": {"constitution": 15}}))
    (strain,) = whole["counters"]
    assert strain["most"] == 15
    edit = {"scores": {"constitution": 9}, "counters": [strain | {"value": 12}]}
    (lowered,) = RULESET.read_sheet(whole | edit).counters
    assert (lowered.most, lowered.now) == (9, 9)
