"""What an item outside the catalogue gets from its fields."""

from tests.combat.rulesets.lancer import fights
from tests.vtt.formats.lancer.files import (
    HERON,
    PIKE,
    gun,
    item,
    mech,
    mount,
    named,
    pack,
    pilot,
    read,
    sheet_of,
    tagged,
)
from vtt.formats.lancer.compendium import Compendium
from vtt.formats.lancer.entries import UNSCALED


def with_system(distance=3, destroyed=False, **fields):
    sheet = sheet_of(pilot(mech(systems=["ms_x"])), systems=[item("ms_x") | fields])
    named(sheet["features"])["X"]["destroyed"] = destroyed
    return fights.in_turns(A=fights.mech(0, **sheet), B=fights.mech(distance, weapons=[fights.gun("7")]))


def test_a_resistance_is_a_passive_that_ends_with_its_system():
    fields = {"active_effects": [{"add_resist": [{"resist": "Kinetic", "target": "self"}]}]}
    for destroyed, taken in ((False, 3), (True, 6)):
        fight = with_system(destroyed=destroyed, **fields)
        fights.end_turns(fight, 1)
        assert fights.shoot(fight, "B", "A").attack["damage"] == taken


def test_a_frames_resistance_is_listed_with_its_figures():
    frame = HERON | {"id": "mf_x", "traits": [{"name": "Hide", "add_resist": [{"resist": "Energy"}]}]}
    assert sheet_of(pilot(mech(frame="mf_x")), frames=[frame])["resistances"] == ["energy"]


def test_accuracy_and_immunity_in_bonuses_are_passives():
    fight = with_system(bonuses=[{"id": "hull", "accuracy": 1}, {"id": "immunity", "val": ["slow"]}])
    for skill, outcome in (("hull", "passes"), ("agility", "fails")):
        fight.do("check", "A", skill=skill, dice={"check": [8], "accuracy": [3]})
        assert outcome in fight.log()[-1]
    fights.end_turns(fight, 1)
    fights.shoot(fight, "B", "A", "Invade")
    assert fight.sheet("A").statuses == ("impaired",)


def test_an_action_rolls_its_save_and_shares_the_items_uses():
    zap = {"name": "Zap", "activation": "Quick", "range": [{"type": "Range", "val": 5}], "save": "hull"}
    zap |= {"damage": [{"type": "Energy", "val": 4}], "add_status": [{"id": "slow"}]}
    fight = with_system(actions=[zap, {"name": "Hum", "activation": "Free"}], tags=tagged(("limited", 2)))
    fight.do("use", "A", ability="Zap", target="B", dice={"check": [1]})
    assert (fight.sheet("B").hp, fight.sheet("B").statuses, fight.sheet("A").turn.spent) == (
        6,
        ("slowed",),
        1,
    )
    fight.do("use", "A", ability="Hum")
    assert "no uses left" in fight.refusal("use", "A", ability="Hum")


def test_what_is_no_action_costs_none_and_can_be_used_on_anothers_turn():
    sting = {
        "name": "Sting",
        "activation": "None",
        "frequency": "1/round",
        "damage": [{"type": "Kinetic", "val": 2}],
    }
    fight = with_system(actions=[sting, {"name": "Lore", "activation": "None", "detail": "Old."}])
    assert [each.label for each in fights.offered(fight).values() if each.label in ("Sting", "Lore")] == [
        "Sting"
    ]
    fights.end_turns(fight, 1)
    fight.do("use", "A", ability="Sting", target="B")
    assert (fight.sheet("B").hp, fight.sheet("A").turn.spent, fight.sheet("A").round.reactions) == (8, 0, ())
    assert fight.refusal("use", "A", ability="Sting", target="B")


def test_a_burst_spares_its_user():
    nova = {
        "activation": "Quick",
        "range": [{"type": "Burst", "val": 1}],
        "damage": [{"type": "Energy", "val": 4}],
    }
    fight = with_system(1, actions=[nova | {"detail": "An Agility save, for half."}])
    fight.do("use", "A", ability="X", dice={"check": [20]})
    assert (fight.sheet("A").hp, fight.sheet("B").hp) == (9, 8)


def test_a_weapons_condition_follows_only_its_own_hits():
    hook = gun("x", on_hit={"detail": "Down.", "add_status": [{"id": "prone"}]})
    sheet = sheet_of(pilot(mech(mount("x"), mount("popper"))), weapons=[hook])
    fight = fights.lancer(A=fights.mech(0, **sheet), B=fights.mech(4, hp=40))
    fights.shoot(fight, weapon="Popper")
    assert fight.sheet("B").statuses == ()
    fights.shoot(fight, weapon="X")
    assert fight.sheet("B").statuses == ("prone",)


def test_formulas_know_the_pilots_skills():
    system = item("ms_x", ("sensor", "{hull} + 2 * {agi} + {size}"))
    assert sheet_of(pilot(mech(systems=["ms_x"]), skills=(1, 2, 0, 0)), systems=[system])["sensors"] == 12 + 6


def test_a_packs_extra_features_are_read():
    compendium = Compendium([read(pack(extra_features=[PIKE])).content])
    assert [each.name for each in compendium.all("npc_features", UNSCALED)] == ["Pike Gun"]
