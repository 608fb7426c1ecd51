import pytest
from msgspec.structs import replace

from combat.rulesets.swn import RULESET
from combat.rulesets.swn.checks import skill_modifier
from combat.rulesets.swn.sheet.skills import OFFERED_SKILLS
from tests.combat.rulesets.swn.fights import aim, fight, unit


def warnings_of(*skills):
    return RULESET.sheet_warnings(RULESET.read_sheet({"skills": dict.fromkeys(skills, 1)}))


def bonus(word, to):
    tests = [{"kind": "using", "word": word}]
    return {"name": "Knack", "when": tests, "do": [{"kind": "modify", "stat": to, "amount": "3"}]}


def test_the_books_names_are_the_skills_that_the_rules_read():
    skills = {"Tech / Medical": 2, "medical": 1, "Combat/Energy": 1, "Tech/Psitech": 0, "Combat/Psitech": 3}
    expected = {"medical": 2, "energy": 1, "tech/psitech": 0, "psitech": 3}
    assert RULESET.read_sheet({"skills": skills}).skills == expected


def test_a_sheet_stored_with_the_books_name_is_trained():
    stored = replace(RULESET.read_sheet({}), skills={"tech/medical": 2})
    assert skill_modifier(stored, "medical", untrained=-1).value == 2


@pytest.mark.parametrize("asked", ["Tech/Medical", "medical"])
@pytest.mark.parametrize("word", ["Tech/Medical", "medical"])
def test_a_step_and_an_ability_may_use_either_name(asked, word):
    table = fight(A=unit([0, 0], skills={"medical": 1}, abilities=[bonus(word, "check")]), B=unit([5, 0]))
    (check,) = table.do("check", "A", skill=asked, dice={"check": [2, 3]})["checks"]
    assert check["total"] == 2 + 3 + 1 + 3


def test_an_ability_may_name_a_weapons_skill_as_the_book_does():
    def preview(word):
        table = fight(A=unit([0, 0], "laser rifle", abilities=[bonus(word, "attack")]), B=unit([5, 0]))
        return aim(table, "laser rifle")

    assert preview("Combat/Energy") == preview("energy") != preview("Combat/Projectile")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Percepton", "Perception"), ("Tech/Medicl", "Medical"), ("Combat/Enrgy", "Energy"), ("mele", "Melee")],
)
def test_a_near_miss_is_kept_with_a_warning(typed, meant):
    (warning,) = warnings_of(typed)
    assert warning.endswith(f"Did you mean {meant}?")


def test_other_names_get_no_warning():
    assert [name for name in OFFERED_SKILLS if warnings_of(name)] == []
    assert warnings_of("Cooking", "Precognition", "Persuasion", "Tech/Mechanical Toys", "Psychology") == ()
