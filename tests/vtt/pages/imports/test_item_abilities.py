"""Attaching an ability of the library to an item, and automating the sheets of an earlier import."""

import json

import msgspec
import pytest
from django.urls import reverse

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.modifications import Modify
from tests.support.archives import archive_of, brought_in
from tests.support.campaigns import new_campaign, signed_in
from tests.support.lancer_items import core_zip
from tests.vtt.formats.lancer.files import NPCS, core_files, mech, mount, pack, pilot, read, zipped
from tests.vtt.formats.lancer.test_catalogued import earlier_sheet
from vtt.imports.linking import link_earlier_rosters
from vtt.imports.saving import save_content, save_units
from vtt.play import abilities, roster

CORE = zipped(core_files())
SPRINT = Ability("Sprint", do=(Modify("speed", "2"),))


@pytest.fixture
def campaign(db):
    campaign = new_campaign("lancer")
    for content in (CORE, pack(**NPCS)):
        save_content(campaign, read(content).content)
    return campaign


def upload(campaign, *systems, **fields):
    save_units(campaign, read(pilot(mech(systems=systems), **fields), CORE).units)
    return attached(campaign, "Wader")


def attached(campaign, name):
    return [each["name"] for each in campaign.roster.get(name=name).values["abilities"]]


def post(campaign, **fields):
    address = reverse("item_abilities", args=[campaign.pk])
    return signed_in(campaign.owner).post(address, fields, follow=True).text


def test_every_sheet_with_the_item_has_it_across_uploads(campaign):
    (row,) = abilities.add(campaign, [SPRINT])
    assert upload(campaign, "ms_padding") == []
    assert "attached to Padding" in post(campaign, item="ms_padding", ability=row.pk)
    assert attached(campaign, "Wader") == upload(campaign, "ms_padding", level=2) == ["Sprint"]
    assert upload(campaign) == []
    assert upload(campaign, "ms_padding") == ["Sprint"]
    post(campaign, item="ms_padding", detach=row.pk)
    assert attached(campaign, "Wader") == []


def test_a_new_npc_has_it_and_follows_the_library(campaign):
    (row,), gm = abilities.add(campaign, [SPRINT]), signed_in(campaign.owner)
    post(campaign, item="npcf_pike", ability=row.pk)
    gm.post(
        reverse("build_npc", args=[campaign.pk]), {"class": "npcc_warden", "tier": 1, "feature": "npcf_pike"}
    )
    assert attached(campaign, "Warden") == ["Sprint"]

    def ask(route, **fields):
        address = reverse(route, args=[campaign.first_gm_seat.token])
        assert gm.post(address, json.dumps(fields), content_type="application/json").status_code == 200

    ask(
        "keep_ability",
        id=row.pk,
        revision=row.revision,
        ability=msgspec.to_builtins(SPRINT) | {"name": "Dash"},
    )
    assert attached(campaign, "Warden") == ["Dash"]
    ask("discard_ability", id=row.pk)
    assert attached(campaign, "Warden") == []
    gm.post(reverse("restore", args=[campaign.pk, "ability", row.pk]))
    assert attached(campaign, "Warden") == ["Dash"]


def test_a_players_ability_and_an_unknown_item_are_refused(campaign):
    (own,) = abilities.add(campaign, [SPRINT])
    (theirs,) = abilities.add(campaign, [SPRINT], campaign.seats.create(name="Pat"))
    for item, row in (("ms_padding", theirs), ("ms_none", own)):
        assert "Choose an item and an ability" in post(campaign, item=item, ability=row.pk)
    assert [row.items for row in campaign.abilities.all()] == [[], []]


def test_items_are_found_by_name_or_pack(campaign):
    address = reverse("item_abilities", args=[campaign.pk])
    rows = signed_in(campaign.owner).get(address, {"q": "marsh JAM"}).context["rows"]
    assert [row.item.id for row in rows] == ["npcf_jammer"]


def test_a_server_that_starts_on_earlier_sheets_automates_them(db):
    campaign = new_campaign("lancer")
    save_content(campaign, read(core_zip()).content)
    entry = roster.enrol(campaign, "character", "Old", earlier_sheet())
    campaign.roster.update(format=1)
    link_earlier_rosters()
    entry.refresh_from_db()
    system = entry.values["features"][1]
    assert (system["item"], system["used"], entry.history.count()) == ("ms_expanded_compartment", 2, 1)


def test_a_new_upload_keeps_what_was_chosen_and_spent(db):
    campaign = new_campaign("lancer")

    def uploaded(level):
        file = pilot(mech(mount("shotgun"), frame="mf_drake", systems=["ms_eva_module"]), level=level)
        save_units(campaign, read(file | {"reserves": [{"id": "own", "name": "Favour"}]}, core_zip()).units)
        return campaign.roster.get()

    sheet = uploaded(0).values
    sheet["features"][-2]["chosen"], sheet["features"][-1]["used"] = ["Low gravity or water"], 1
    campaign.roster.update(sheet=json.dumps(sheet))
    after = uploaded(2).values
    assert (after["grit"], after["features"][-2:]) == (1, sheet["features"][-2:])


def test_an_archive_keeps_what_is_attached(campaign, transactional_db):
    (row,) = abilities.add(campaign, [SPRINT])
    post(campaign, item="ms_padding", ability=row.pk)
    copy = brought_in(signed_in(campaign.owner), archive_of(campaign))
    assert upload(copy, "ms_padding") == ["Sprint"]
