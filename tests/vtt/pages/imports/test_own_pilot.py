import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from tests.support.campaigns import draft_of, new_campaign, signed_in
from tests.support.uploads import imported, upload
from tests.vtt.formats.lancer.files import core_files, mech, pilot, read, version_3, zipped
from vtt.imports.saving import save_content
from vtt.play import encounters, roster


@pytest.fixture
def seat(db):
    campaign = new_campaign("lancer")
    save_content(campaign, read(zipped(core_files())).content)
    return campaign.seats.create(name="Ada")


def post(seat, **fields):
    return Client().post(reverse("own_import_lancer", args=[seat.token]), fields)


def preview(seat, file):
    content = file if isinstance(file, bytes) else json.dumps(file).encode()
    return post(seat, file=SimpleUploadedFile("reed.json", content))


def confirm(seat, page, take=None):
    offers = page.context["mechs"]
    ticked = [number for number, each in enumerate(offers) if each.is_ticked]
    return post(seat, offered=[each.signed for each in offers], take=ticked if take is None else take)


def sheets(seat):
    return [(entry.name, entry.values["hp"]) for entry in seat.characters.all()]


def test_a_player_uploads_a_pilot_and_again_after_levelling_up(seat):
    hangar = (mech(name="Spare"), mech())
    page = preview(seat, pilot(*hangar, favorite_mech="id-Wader"))
    assert sheets(seat) == []
    assert confirm(seat, page).url == seat.get_absolute_url()
    assert sheets(seat) == [("Wader", 9)]

    seat.characters.update(name="Old Faithful")
    page = preview(seat, pilot(*hangar, level=1, skills=(1, 0, 0, 0)))
    assert "Replaces your sheet" in page.text
    confirm(seat, page)
    confirm(seat, page)
    assert sheets(seat) == [("Old Faithful", 12)]


def test_the_same_file_from_another_seat_leaves_the_first_players_sheet_alone(seat):
    other = seat.campaign.seats.create(name="Bo")
    confirm(seat, preview(seat, pilot()))
    page = preview(other, pilot(level=6))
    assert "expired" in confirm(seat, page).text
    confirm(other, page)
    assert (sheets(seat), sheets(other)) == ([("Wader", 9)], [("Wader 2", 12)])


def test_a_full_hangar_takes_an_update_and_nothing_new(seat):
    confirm(seat, preview(seat, pilot()))
    for number in range(5):
        roster.enrol(seat.campaign, "character", f"Z{number}", {}, seat=seat)
    page = preview(seat, pilot(mech(), mech(name="New"), level=1))
    assert "at most 6 characters" in confirm(seat, page, take=[0, 1]).text
    assert "Tick at least one" in confirm(seat, page, take=[]).text
    confirm(seat, page)
    assert (len(sheets(seat)), sheets(seat)[0]) == (6, ("Wader", 10))


def test_nothing_is_uploaded_during_a_fight(seat):
    page = preview(seat, pilot())
    encounters.put_on_table(draft_of(seat.campaign))
    assert "A fight is on the table" in confirm(seat, page).text
    assert sheets(seat) == []


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (zipped(core_files()), "not a pilot from COMP/CON"),
        (json.dumps(pilot()).encode()[:90], "cut short"),
        (pilot(mech(frame="xx_stork")), "xx_stork"),
        (b" " * (10 * 2**20 + 1), "at most 10 MB"),
    ],
    ids=range(4),
)
def test_a_wrong_file_is_explained(seat, file, cause):
    assert cause in preview(seat, file).context["fault"]


@pytest.mark.parametrize(("game", "is_offered"), [("lancer", True), ("swn", False)])
def test_the_lobby_offers_it_where_the_game_has_it(db, game, is_offered):
    seat = new_campaign(game).seats.create(name="Ada")
    assert bool(Client().get(f"{seat.get_absolute_url()}party/").json()["upload"]) == is_offered


def test_the_gms_preview_says_which_sheets_a_pilot_replaces_and_offers_no_import_of_nothing(db):
    campaign = new_campaign("lancer")
    gm, files = signed_in(campaign.owner), {"reed.json": version_3(pilot())}
    assert "replaces" not in upload(gm, campaign, files).text
    imported(gm, campaign, files)
    campaign.roster.update(name="Old Faithful")
    assert (
        "replaces these sheets, with any edits and damage: Old Faithful." in upload(gm, campaign, files).text
    )
    assert 'value="import"' in upload(gm, campaign, files).text
    assert 'value="import"' not in upload(gm, campaign, {"a.json": pilot() | {"mechs": []}}).text
