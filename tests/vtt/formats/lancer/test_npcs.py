import pytest
from django.urls import reverse

from tests.combat.rulesets.lancer import fights
from tests.support.campaigns import new_campaign, signed_in
from tests.support.fights import as_json
from tests.vtt.formats.lancer.files import BULK, JAMMER, NPCS, PIKE, WARDEN, named, pack, read
from vtt.imports.saving import save_content

_RENAMED = {
    "evade": "evasion",
    "sensor": "sensorRange",
    "save": "saveTarget",
    "systems": "sys",
    "agility": "agi",
    "size": "sizes",
}
VERSION_3 = {
    "npcc_warden": [
        WARDEN | {"stats": {_RENAMED.get(key, key): value for key, value in WARDEN["stats"].items()}},
        PIKE | {"base": True, "damage": [{"type": "Kinetic", "val": [4, 6, 8]}]},
        JAMMER,
    ],
    "npct_hulk": [
        {"id": "npct_hulk", "name": "Hulk", "template": True},
        BULK
        | {"base": True, "bonus": None, "bonuses": [{"id": "hp", "val": 5}, {"id": "evasion", "val": -1}]},
    ],
}


class Bench:
    def __init__(self, lists):
        self.campaign = new_campaign("lancer")
        save_content(self.campaign, read(pack(**lists)).content, "library")
        self.gm, self.address = signed_in(self.campaign.owner), reverse("build_npc", args=[self.campaign.pk])

    def post(self, **fields):
        return self.gm.post(self.address, {"class": "npcc_warden", "tier": 1} | fields)

    def build(self, **fields):
        assert self.post(**fields).status_code == 302
        return self.campaign.roster.latest("pk").values


@pytest.mark.parametrize("lists", [NPCS, VERSION_3], ids=["version 2", "version 3"])
def test_an_npc_is_built_from_class_tier_templates_and_features(db, lists):
    bench = Bench(lists)
    assert "WARDEN" in bench.gm.get(bench.address).text
    page = bench.gm.get(bench.address, {"class": "npcc_warden"})
    assert [(each.feature.name, each.is_ticked) for each in page.context["own"].choices] == [
        ("Pike Gun", True),
        ("Jammer", False),
    ]

    sheet = bench.build(
        tier=2, template=["npct_hulk", "elite"], feature=["npcf_pike", "npcf_jammer", "npcf_bulk"]
    )
    assert sheet.items() >= {
        "frame": "Hulk WARDEN", "size": 2, "hp": 12 + 5, "evasion": 9 - 1, "armor": 1, "sensors": 15, "save_target": 12,
        "agility": -1, "structure": 2, "max_stress": 2, "activations": 2, "repairs": 0,
    }.items()  # fmt: skip
    (pike,) = sheet["weapons"]
    assert (pike["size"], pike["type"], pike["damage"], pike["tags"]["reliable"]) == (
        "heavy",
        "Cannon",
        {"kinetic": "6"},
        3,
    )
    assert pike["text"] == "On hit: Shoves 2 spaces."
    jammer = named(sheet["features"])["Jammer"]
    assert (jammer["action"], jammer["recharge"]) == ("full_tech", 5)

    fight = fights.lancer(B=fights.mech(0, **sheet), A=fights.mech(4))
    dice = {"attack": [10], "accuracy": [1]}
    assert fight.do("attack", "B", weapon="Jammer", target="A", dice=dice).attack["total"] == 10 + 4
    shot = fight.do("attack", "B", weapon="Pike Gun", aim=[4, 0], dice=dice).attack
    assert (shot["total"], shot["damage"]) == (10 + 2 + 1, 6)


def test_changing_the_tier_on_the_sheet_gives_the_packs_figures_for_it(db):
    bench = Bench(NPCS)
    low, high = (
        bench.build(tier=tier, template="ultra", feature=["npcf_pike", "npcf_jammer"]) for tier in (1, 3)
    )
    promoted = as_json(bench.campaign.ruleset.read_sheet(low | {"npc": low["npc"] | {"tier": 3}}))
    high["weapons"][0]["text"] = low["weapons"][0]["text"]
    assert promoted == high
    assert (promoted["max_hp"], promoted["weapons"][0]["damage"]) == (14 + 5, {"kinetic": "8"})


def test_a_packs_own_ultra_is_not_counted_twice(db):
    vast = {
        "id": "npcf_vast",
        "name": "Vast",
        "bonus": {"hp": 5, "structure": 3, "activations": 1, "armor": 1},
    }
    spare = {"id": "npcf_spare", "name": "Spare", "bonus": {"structure": 1}, "override": {"speed": 1}}
    ultra = {
        "id": "npct_ultra",
        "name": "ULTRA",
        "base_features": ["npcf_vast"],
        "optional_features": ["npcf_spare"],
    }
    bench = Bench(NPCS | {"npc_templates": [ultra], "npc_features": [vast, spare]})
    sheet = bench.build(template="npct_ultra", feature=["npcf_vast", "npcf_spare"])
    assert [sheet[each] for each in ("hp", "structure", "stress", "activations", "armor", "speed")] == [
        15,
        5,
        4,
        2,
        1,
        1,
    ]
    assert "npcf_pike" in bench.post(preview="").text


def test_a_template_that_is_not_ticked_adds_nothing_and_a_grunt_has_one_hp(db):
    bench = Bench(NPCS)
    assert bench.build(feature="npcf_bulk")["hp"] == 10
    assert bench.build(feature="npcf_bulk", template=["grunt", "npct_hulk"])["hp"] == 1
    assert [entry.name for entry in bench.campaign.roster.all()] == ["Warden", "Warden 2"]


def test_a_preview_or_a_faulty_form_saves_nothing(db):
    bench = Bench(NPCS)
    assert "HP 14" in bench.post(tier=3, preview="").text
    assert "valid choice" in bench.post(tier=4).text
    assert not bench.campaign.roster.exists()


def test_packs_are_private_to_their_gm(db):
    Bench(NPCS)
    for owner, is_offered in (("gm", True), ("stranger", False)):
        other = new_campaign("lancer", owner=owner)
        page = signed_in(other.owner).get(reverse("build_npc", args=[other.pk]), {"class": "npcc_warden"})
        assert ("Pike Gun" in page.text) == is_offered


@pytest.mark.parametrize(
    ("fields", "figure", "value"),
    [
        ({"bonuses": [{"id": "hp", "val": "2/4/6"}]}, "hp", 12 + 4),
        ({"bonuses": [{"id": "speed", "val": 2, "overwrite": True}]}, "speed", 2),
        ({"replace": {"speed": 2}, "bonus": {"speed": 1}}, "speed", 3),
        ({"bonuses": [{"id": "sizes", "val": [4]}]}, "size", 2),
    ],
)
def test_bonuses_mean_what_they_do_in_compcon(db, fields, figure, value):
    bench = Bench({"npcc_warden": [WARDEN, {"id": "npcf_odd", "name": "Odd"} | fields]})
    assert bench.build(tier=2, feature="npcf_odd")[figure] == value


def test_a_tech_action_rolls_with_the_bonus_of_its_feature(db):
    actions = [{"name": "Jam", "activation": "Quick Tech"}, {"name": "Hum", "activation": "Protocol"}]
    bench = Bench({"npcc_warden": [WARDEN, JAMMER | {"accuracy": 1, "actions": actions}]})
    sheet = bench.build(tier=2, feature="npcf_jammer")
    jam, hum = (named(sheet["features"])[name]["effect"] for name in ("Jam", "Hum"))
    assert (sheet["tech_attack"] + jam["attack_bonus"], jam["attack_accuracy"], hum) == (4, 1, None)


def test_a_feature_from_another_pack_joins_the_class_that_it_names(db):
    bench = Bench(NPCS)
    added = [
        {"id": f"npcf_{kind}", "name": kind, "origin": {"type": kind, "name": "Warden", "base": True}}
        for kind in ("Class", "Template")
    ]
    namesake = WARDEN | {"id": "npcc_other", "base_features": ["npcf_its_own"]}
    added.append(added[0] | {"id": "npcf_its_own"})
    save_content(bench.campaign, read(pack("More", npc_classes=[namesake], npc_features=added)).content)
    choices = bench.gm.get(bench.address, {"class": "npcc_warden"}).context["own"].choices
    assert [(each.feature.name, each.is_ticked) for each in choices] == [
        ("Pike Gun", True),
        ("Class", True),
        ("Jammer", False),
    ]


def test_rules_that_are_only_in_active_effects_are_kept(db):
    effects = [{"name": "Glare", "condition": "At noon", "detail": "Blinds for {1/2/3} turns."}]
    bench = Bench({"npcc_warden": [WARDEN, {"id": "npcf_glare", "name": "Glare", "active_effects": effects}]})
    (glare,) = bench.build(feature="npcf_glare")["features"]
    assert glare["text"] == "At noon: Blinds for 1 turns."


def test_a_class_gets_a_silhouette_by_its_role_and_size(db):
    classes = [each | {"role": "artillery"} for each in NPCS["npc_classes"]]
    assert Bench(NPCS | {"npc_classes": classes}).build()["silhouette"] == "missile-mech"


def test_a_name_may_be_as_long_as_any_on_the_roster(db):
    bench = Bench(NPCS)
    bench.build(name="W" * 80)
    assert bench.campaign.roster.get().name == "W" * 80
