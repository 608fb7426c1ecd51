"""Building a body on its diagram."""

from msgspec.structs import astuple

from combat.rulesets.mecha import RULESET
from tests.support.drafts import Form

HURT = {
    "torso": {"kills": 4, "max_kills": 12, "armor": 1, "max_armor": 3},
    "left_arm": {"kills": 0, "max_kills": 7},
}


def form(**sheet):
    return Form(RULESET, **sheet)


def figures(edited, *names):
    return [astuple(edited.sheet.locations[name])[:4] for name in names]


def test_a_class_sizes_every_part_and_neither_repairs_nor_destroys_one():
    edited = form(locations=HURT)
    assert edited.tasks("locations")["Class of all parts"].shown == "Class 6: mediumweight"
    edited.do("locations", "Class of all parts", "Class 11: mega heavy")
    assert figures(edited, "torso", "left_arm", "head") == [(14, 22, 1, 3), (0, 12, 0, 0), (11, 11, 0, 0)]
    edited.do("locations", "Class of all parts", "Class 1: superlight")
    assert figures(edited, "torso", "left_arm", "sensor") == [(1, 2, 1, 3), (0, 2, 0, 0), (1, 1, 0, 0)]


def test_one_part_can_have_a_class_of_its_own():
    edited = form().do("locations.right_arm", "Class of this part", "Class 3: striker")
    assert figures(edited, "right_arm", "left_arm") == [(4, 4, 0, 0), (7, 7, 0, 0)]
    assert edited.tasks("locations")["Class of all parts"].shown == ""


def test_armour_for_all_keeps_its_wear_and_leaves_out_sensors():
    edited = form(locations=HURT).do("locations", "Armour all parts", "5")
    assert [each[2:] for each in figures(edited, "torso", "left_arm", "head", "sensor")] == [
        *((3, 5), (0, 5), (5, 5), (0, 0))
    ]


def test_a_new_part_is_like_the_rest_and_is_numbered_if_it_has_to_be():
    edited = (
        form(locations=HURT).do("locations", "Add a part", "Tail").do("locations", "Add a part", "Left leg")
    )
    assert figures(edited, "tail", "left_leg_2") == [(6, 6, 3, 3), (7, 7, 3, 3)]
    assert {"tail", "left_leg_2"} < {part.id for part in edited.draft.advice.diagram}


def test_a_removed_part_leaves_its_load_on_the_torso_and_can_come_back():
    edited = form(weapons=["Beam rifle"], shield={"mount": "right_arm"})
    sheet = edited.do("locations.right_arm", "Remove this part").sheet
    assert (sheet.without, sheet.weapons[0].mount, sheet.shield.mount) == (("right_arm",), "torso", "torso")
    assert edited.do("locations", "Add a part", "Right arm").sheet.without == ()
    assert "Remove this part" not in edited.tasks("locations.torso")


def test_weapons_are_mounted_and_moved():
    edited = form(weapons=["Beam rifle"]).do("locations.head", "Mount a new weapon", "Beam rifle")
    edited.do("locations.torso", "Move a weapon here", "Beam rifle")
    assert (edited.hint("locations.head"), edited.hint("locations.torso")) == ("Beam rifle 2", "Beam rifle")


def test_a_renamed_part_keeps_its_kind_damage_and_weapons():
    edited = form(weapons=["Beam rifle"], locations={"right_arm": {"kills": 2, "max_kills": 7}})
    assert edited.do("locations.right_arm", "Rename", "Left arm").draft.outcome.warns
    sheet = edited.do("locations.right_arm", "Rename", "Great claw").sheet
    assert astuple(sheet.locations["great_claw"]) == (2, 7, 0, 0, "arm")
    assert (sheet.weapons[0].mount, "right_arm" in sheet.locations) == ("great_claw", False)


def test_a_higher_maximum_raises_what_is_left():
    edited = form(locations=HURT).type("locations.torso.max_kills", 14).type("locations.torso.max_armor", 4)
    assert figures(edited, "torso") == [(6, 14, 2, 4)]


def test_a_person_has_a_persons_body_and_no_class():
    edited = form().type("scale", "human")
    assert figures(edited, "left_leg") == [(9, 9, 0, 0)]
    assert "Class of all parts" not in edited.tasks("locations")
