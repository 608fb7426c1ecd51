import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from tests.support.campaigns import direct, draft_of, new_campaign, signed_in
from tests.support.uploads import imported, upload
from tests.vtt.formats.lancer.files import core_files, mech, mount, pilot, read, version_3, zipped
from vtt.imports.saving import save_content
from vtt.play import characters, encounters, roster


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
    assert "Max. HP: 9 → 12" in page.text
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


def edited(seat, **fields):
    entry = seat.characters.get()
    sheet = seat.campaign.ruleset.read_sheet(entry.values | fields)
    characters.change_sheet(entry, lambda _: sheet, reason="Edited", author="Ada")


KNACK = {"name": "Knack", "text": "Whistles."}
PLAYED = {"hp": 4, "structure": 2, "notes": "Owes Bo a drink", "abilities": [KNACK], "speed": 9}


def test_uploading_again_keeps_damage_edits_notes_and_abilities(seat):
    confirm(seat, preview(seat, pilot(mech(mount("lobber")))))
    [gun] = seat.characters.get().values["weapons"]
    edited(seat, **PLAYED, weapons=[gun | {"destroyed": True}], gear=[{"name": "Rope"}])
    page = preview(seat, pilot(mech(mount("lobber"), mount("lobber")), level=1, skills=(1, 0, 0, 0)))
    changes = page.context["mechs"][0].changes
    assert {"HP: 4 → 7", "Max. HP: 9 → 12", f"Weapons: gains {gun['name']} 2"} <= {*changes}
    assert not [line for line in changes if line.startswith(("Structure", "Speed", "Abilities"))]
    confirm(seat, page)
    entry = seat.characters.get()
    sheet = entry.values
    assert [sheet[key] for key in ("hp", "max_hp", "structure", "speed")] == [7, 12, 2, 9]
    assert (sheet["notes"], sheet["abilities"][0]["name"], sheet["gear"][0]["name"]) == (
        "Owes Bo a drink",
        "Knack",
        "Rope",
    )
    assert [each["destroyed"] for each in sheet["weapons"]] == [True, False]
    assert (entry.history.last().reason, entry.history.last().author) == ("Uploaded again", "Ada")


def test_a_level_that_was_entered_by_hand_is_not_gained_twice(seat):
    confirm(seat, preview(seat, pilot()))
    edited(seat, hp=7, max_hp=12)
    confirm(seat, preview(seat, pilot(level=1, skills=(1, 0, 0, 0))))
    assert [seat.characters.get().values[key] for key in ("hp", "max_hp")] == [7, 12]


@pytest.mark.parametrize("dead", [{}, {"hp": 0, "statuses": ["destroyed"], "meltdown": 0}])
def test_a_sheet_that_format_1_imported_keeps_its_damage_notes_and_abilities(seat, dead):
    confirm(seat, preview(seat, pilot()))
    edited(seat, **PLAYED | dead)
    seat.characters.update(uploaded="", uploaded_format=None)
    confirm(seat, preview(seat, pilot(level=1, skills=(1, 0, 0, 0))))
    sheet = seat.characters.get().values
    assert [sheet[key] for key in ("hp", "max_hp", "structure")] == [0 if dead else 7, 12, 2]
    assert (sheet["notes"], len(sheet["abilities"]), sheet["meltdown"]) == (
        "Owes Bo a drink",
        1,
        dead.get("meltdown"),
    )


def test_an_upload_during_a_fight_reaches_the_token_and_spares_its_wounds(seat):
    confirm(seat, preview(seat, pilot()))
    fight = encounters.put_on_table(draft_of(seat.campaign))
    direct(fight, "damage", units=["wader"], amount="5", kind="armor-piercing")
    confirm(seat, preview(seat, pilot(level=1, skills=(1, 0, 0, 0))))
    token = encounters.state_of(fight).units["wader"].sheet
    assert (token.hp, token.max_hp, sheets(seat)) == (7, 12, [("Wader", 12)])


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


def test_the_gms_preview_says_which_sheets_a_pilot_updates_and_offers_no_import_of_nothing(db):
    campaign = new_campaign("lancer")
    gm, files = signed_in(campaign.owner), {"reed.json": version_3(pilot())}
    assert "Updates" not in upload(gm, campaign, files).text
    imported(gm, campaign, files)
    campaign.roster.update(name="Old Faithful")
    page = upload(gm, campaign, files).text
    assert "Updates Old Faithful" in page
    assert "Nothing changes." in page
    assert 'value="import"' in upload(gm, campaign, files).text
    assert 'value="import"' not in upload(gm, campaign, {"a.json": pilot() | {"mechs": []}}).text
