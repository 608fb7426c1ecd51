"""What the server says to the form of a sheet."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from combat.service import CommitLog
from tests.support.campaigns import form_of, new_campaign, opened_form
from vtt.play import lobby, roster


@pytest.fixture
def ada(campaign):
    return roster.enrol(campaign, "character", "Ådá", {})


def test_a_name_that_is_taken_is_refused_beside_the_name_unless_it_is_in_the_bin(gm, campaign, ada):
    page = reverse("new_sheet", args=[campaign.pk, "opponent"])
    typed = opened_form(gm, page) | {"name": " åDÁ "}
    assert list(gm.post(page, typed).context["form"].errors) == ["name"]
    campaign.roster.update(binned=timezone.now())
    assert gm.post(page, typed).status_code == 302


def test_twins_can_be_saved_as_they_are_but_no_third_can_join_them(gm, campaign, ada):
    twin, other = (roster.enrol(campaign, "character", name, {}) for name in ("Bo", "Cy"))
    campaign.roster.filter(pk=twin.pk).update(name=ada.name)
    for entry, status in ((ada, 302), (twin, 302), (other, 200)):
        page = form_of(entry)
        assert gm.post(page, opened_form(gm, page) | {"name": ada.name}).status_code == status


def test_a_draft_is_worked_out_and_a_damaged_request_is_named(client, campaign):
    page = reverse("sheet_draft", args=[campaign.seats.create(name="Pat").token])
    edit = {"before": {}, "sheet": {"character_class": "warrior"}}
    assert client.post(page, edit, "application/json").json()["changes"]["max_hp"] == 8
    refused = client.post(page, {"sheet": {}}, "application/json")
    assert (refused.status_code, refused.text) == (400, 'Missing field "before".')


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_every_starter_of_a_player_is_armed_and_needs_no_pilot(db, client, game):
    campaign = new_campaign(game)
    opened = client.get(reverse("own_new_sheet", args=[campaign.seats.create(name="Pat").token]))
    page = opened.context["form"].script_data
    sheets = [page["forms"]["ready_made"][index]["sheet"] for index in page["starters"]]
    assert sheets
    assert all(sheet["weapons"] and not sheet.get("needs_pilot") for sheet in sheets)


@pytest.mark.parametrize(("role", "typed", "lines"), [("player", "", 1), ("player", "4", 0), ("gm", "", 0)])
def test_a_players_roll_for_a_level_is_told_to_the_table(client, campaign, role, typed, lines):
    lobby.open_lobby(campaign)
    page = reverse("sheet_draft", args=[campaign.seats.create(name="Pat", role=role).token])
    sheet = {"character_class": "warrior"}
    edit = {"before": sheet, "sheet": sheet}
    tasks = client.post(page, edit, "application/json").json()["advice"]["tasks"]
    at = next(each["at"] for each in tasks if each["label"] == "Gain a level")
    task = {"at": at, "label": "Gain a level", "answer": typed}
    outcome = client.post(page, edit | {"task": task}, "application/json").json()["outcome"]["text"]
    said = [str(each) for each in CommitLog(campaign.lobby_id).head.entries]
    assert len(said) == lines
    for line in said:
        face = re.search(r"rolled (\d+)", outcome)[1]
        assert f"rolls for hit points on a sheet (Gain a level): d8 showed {face}." in line
