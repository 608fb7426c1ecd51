import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from combat.battlefields import blank
from combat.hexes.board import Picture as LaidPicture
from combat.projection.questions import AskOffers
from combat.projection.replies import reply_to
from combat.service import CommitLog, submit
from tests.support.campaigns import (
    direct,
    draft_of,
    form_of,
    holding,
    new_campaign,
    opened_form,
    png,
    posted_by,
    signed_in,
    with_sheet,
)
from vtt.maps.models import Map, Picture
from vtt.maps.pictures import prepare
from vtt.play import lobby, roster
from vtt.play.encounters import put_on_table
from vtt.play.merging import merged


@pytest.fixture
def ada(campaign):
    seat = campaign.seats.create(name="Pat")
    return roster.enrol(campaign, "character", "Ada", {"hp": 4, "max_hp": 9}, seat=seat, notes="A spy")


def saved(entry):
    entry.refresh_from_db()
    return entry


def in_lobby(campaign):
    campaign.refresh_from_db()
    return {unit.name: unit for unit in CommitLog(campaign.lobby_id).head.state.units.values()}


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_every_ready_made_goes_through_the_form_unchanged(db, game):
    campaign = new_campaign(game)
    gm, page = signed_in(campaign.owner), reverse("new_sheet", args=[campaign.pk, "opponent"])
    empty, library = opened_form(gm, page), campaign.ruleset.library().ready_made
    for made in library:
        name = f"{made.name}, {made.group}"
        assert gm.post(page, empty | {"name": name, "sheet": json.dumps(made.sheet)}).status_code == 302
        assert campaign.roster.get(name=name).sheet == roster.stored_sheet(campaign, made.sheet)
    assert library


def test_a_wrong_value_is_named_and_nothing_typed_is_lost(gm, ada):
    page = form_of(ada)
    typed = with_sheet(opened_form(gm, page), hp="lots", ac=5) | {"name": "Ada Prime", "upload": png()}
    refused = gm.post(page, typed)
    assert refused.context["form"].script_data["refusal"].startswith("sheet.hp: ")
    assert "The picture was not kept. Choose it again." in refused.text
    assert saved(ada).name == "Ada"
    gm.post(page, with_sheet(posted_by(refused), hp=7) | {"upload": png()})
    assert (saved(ada).name, ada.values["hp"], ada.values["ac"]) == ("Ada Prime", 7, 5)
    assert gm.get(ada.picture).status_code == 200


def test_what_is_not_a_picture_is_refused_beside_its_field(gm, ada):
    page, upload = form_of(ada), SimpleUploadedFile("ada.png", b"<svg onload=alert(1)>")
    refused = gm.post(page, opened_form(gm, page) | {"notes": "Kept", "upload": upload})
    assert list(refused.context["form"].errors) == ["upload"]
    assert posted_by(refused)["notes"] == "Kept"


def test_a_picture_can_be_removed_and_another_campaigns_cannot_be_borrowed(gm, ada):
    page = form_of(ada)
    gm.post(page, opened_form(gm, page) | {"upload": png()})
    other = new_campaign(owner="other")
    thief, entry = signed_in(other.owner), roster.enrol(other, "opponent", "Thief", {})
    thief.post(
        form_of(entry),
        opened_form(thief, form_of(entry)) | {"picture": saved(ada).picture},
    )
    assert (bool(ada.picture), saved(entry).picture) == (True, "")
    gm.post(page, opened_form(gm, page) | {"no_picture": "on"})
    assert saved(ada).picture == ""


@pytest.mark.parametrize("field", ["sheet", "base"])
@pytest.mark.parametrize(
    "junk", ["", "[]", "{", '{"sheet": 3}', '{"a":' * 5000, '{"hp": 1e999}', '{"name": "\\ud800"}']
)
def test_a_damaged_form_breaks_nothing(gm, ada, field, junk):
    before = ada.sheet
    response = gm.post(form_of(ada), opened_form(gm, form_of(ada)) | {field: junk})
    assert response.status_code in (200, 302)
    assert saved(ada).sheet == before


def test_two_gms_who_change_different_things_both_have_their_way(gm, ada):
    page = form_of(ada)
    first = second = opened_form(gm, page)
    gm.post(page, with_sheet(first, hp=2) | {"notes": "Two\r\nlines"})
    gm.post(page, with_sheet(second, ac=3) | {"name": "Ada Prime"})
    assert (saved(ada).name, ada.notes, ada.values["hp"], ada.values["ac"]) == (
        "Ada Prime",
        "Two\nlines",
        2,
        3,
    )


def test_two_gms_who_change_the_same_thing_are_told_and_the_second_may_insist(gm, ada):
    page = form_of(ada)
    first = second = opened_form(gm, page)
    gm.post(page, with_sheet(first, hp=2, ac=3) | {"name": "Ada One"})
    refused = gm.post(page, with_sheet(second, hp=8) | {"name": "Ada Two"})
    errors = refused.context["form"].errors
    assert "changed this to “Ada One”" in errors["name"][0]
    assert errors["sheet"][0].startswith("sheet.hp: Someone else has just changed this to “2”")
    assert (saved(ada).name, ada.values["hp"]) == ("Ada One", 2)
    gm.post(page, posted_by(refused))
    assert (saved(ada).name, ada.values["hp"], ada.values["ac"]) == ("Ada Two", 8, 3)


def test_every_clash_within_a_sheet_is_shown(gm, ada):
    page = form_of(ada)
    opened = opened_form(gm, page)
    gm.post(page, with_sheet(opened, hp=2, move=10, skills={"pilot": 1}))
    refused = gm.post(page, with_sheet(opened, hp=8, ac=3, skills={"pilot": 2}))
    assert "just set. Hit points: 2 → 8 · Skills › Pilot: 1 → 2<" in refused.text


def test_a_removal_merges_like_any_other_change():
    base = {"skills": {"melee": 1, "pilot": 0}}
    assert merged(base, {"skills": {"melee": 1}}, {"skills": {"melee": 2, "pilot": 0}}) == (
        {"skills": {"melee": 2}},
        [],
    )
    _, [clash] = merged(base, {"skills": {"pilot": 0}}, {"skills": {"melee": 2, "pilot": 0}})
    assert clash == (("skills", "melee"), 2, None)


def test_a_player_edits_their_own_sheet_without_the_gms_notes(campaign, ada):
    player, page = holding(ada.seat), reverse("own_sheet", args=[ada.seat.token, ada.pk])
    assert "A spy" not in player.get(page).text
    player.post(page, with_sheet(opened_form(player, page), hp=5) | {"notes": "", "seat": ""})
    assert (saved(ada).values["hp"], ada.notes, ada.seat.name) == (5, "A spy", "Pat")
    assert (in_lobby(campaign)["Ada"].sheet.hp, in_lobby(campaign)["Ada"].notes) == (5, "")


def test_during_a_fight_a_players_edit_reaches_the_token_but_they_cannot_rest(campaign, ada):
    player, page = Client(), reverse("own_sheet", args=[ada.seat.token, ada.pk])
    fight = put_on_table(draft_of(campaign))
    direct(fight, "start_combat")
    player.post(page, with_sheet(opened_form(player, page), hp=9))
    assert CommitLog(fight.encounter_id).head.state.units["ada"].sheet.hp == 9
    assert player.post(reverse("own_rest", args=[ada.seat.token, ada.pk])).status_code == 409
    assert saved(ada).values["hp"] == 9


def test_the_lobby_follows_the_roster(campaign, gm, ada):
    holding(ada.seat)
    roster.enrol(campaign, "opponent", "Dragon", {})
    gm.post(reverse("rest", args=[campaign.pk, ada.pk]))
    assert {name: unit.sheet.hp for name, unit in in_lobby(campaign).items()} == {"Ada": 9}
    commits = CommitLog(campaign.lobby_id).head.number
    holding(ada.seat)
    assert CommitLog(campaign.lobby_id).head.number == commits
    gm.post(reverse("discard", args=[campaign.pk, ada.kind, ada.pk]))
    assert in_lobby(campaign) == {}


def test_the_group_gets_only_the_handouts_that_are_shown(campaign, gm, ada):
    def titles(link):
        return [each["name"] for each in Client().get(f"{link.get_absolute_url()}party/").json()["handouts"]]

    page = reverse("new_handout", args=[campaign.pk])
    gm.post(page, opened_form(gm, page) | {"name": "The traitor"})
    gm.post(page, opened_form(gm, page) | {"name": "Star chart", "upload": png(), "show": ""})
    assert titles(campaign.first_gm_seat) == ["Star chart", "The traitor"]
    assert titles(ada.seat) == titles(campaign.spectator_links.create()) == ["Star chart"]
    gm.post(reverse("switch_handout", args=[campaign.pk, campaign.handouts.get(name="Star chart").pk]))
    assert titles(ada.seat) == []


def test_a_character_who_turns_opponent_leaves_the_lobby_and_its_player(campaign, gm, ada):
    holding(ada.seat)
    gm.post(form_of(ada), opened_form(gm, form_of(ada)) | {"part": "opponent"})
    assert (saved(ada).seat, in_lobby(campaign)) == (None, {})


def test_a_player_who_is_late_can_still_make_a_character(campaign):
    put_on_table(draft_of(campaign))
    seat = campaign.seats.create(name="Pat")
    player, page = Client(), reverse("own_new_sheet", args=[seat.token])
    player.post(page, opened_form(player, page) | {"name": "Juno", "part": "opponent"})
    assert [(entry.name, entry.seat) for entry in campaign.characters] == [("Juno", seat)]


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_in_the_lobby_a_player_can_roll_from_the_sheet_and_do_nothing_else(db, game):
    campaign = new_campaign(game)
    roster.enrol_samples(campaign)
    seat = campaign.seats.create(name="Pat")
    holding(seat)
    unit = next(iter(in_lobby(campaign).values()))
    state = CommitLog(campaign.lobby_id).head.state
    offers = reply_to(campaign.ruleset, state, seat.actor, AskOffers(unit.id)).offers
    assert {offer.group for offer in offers if offer.refused is None} == {"roll"}
    assert submit(campaign.lobby_id, seat.actor, {"do": "check", "unit": unit.id}) is None


@pytest.mark.parametrize("kind", ["sheet", "handout"])
def test_what_is_typed_outlasts_another_gms_deleting_it(campaign, gm, ada, kind):
    thing = ada if kind == "sheet" else campaign.handouts.create(name="Chart")
    page, place = reverse(kind, args=[campaign.pk, thing.pk]), [campaign.pk, thing.kind, thing.pk]
    typed = opened_form(gm, page) | {"name": "Typed"}
    gm.post(reverse("discard", args=place))
    refused = gm.post(page, typed)
    assert "moved this to the bin" in refused.text
    assert (saved(thing).name != "Typed", gm.get(page).status_code) == (True, 404)
    gm.post(reverse("restore", args=place))
    gm.post(page, posted_by(refused))
    assert saved(thing).name == "Typed"


@pytest.mark.parametrize("taken", [{"binned": timezone.now()}, {"seat": None}, {"part": "opponent"}])
def test_what_a_player_types_outlasts_losing_the_character(ada, taken):
    player, page = Client(), reverse("own_sheet", args=[ada.seat.token, ada.pk])
    typed = with_sheet(opened_form(player, page), hp=7)
    before = {field: getattr(ada, field) for field in taken}
    ada.revise(None, name="The turncoat", **taken)
    refused = player.post(page, typed)
    assert (refused.status_code, saved(ada).values["hp"]) == (404, 4)
    assert "is not yours at the moment" in refused.text
    assert "turncoat" not in refused.text
    ada.revise(None, **before)
    player.post(page, posted_by(refused))
    assert (saved(ada).name, ada.values["hp"]) == ("The turncoat", 7)


def test_what_a_player_types_outlasts_reaching_the_limit_on_characters(campaign):
    seat = campaign.seats.create(name="Pat")
    player, page = Client(), reverse("own_new_sheet", args=[seat.token])
    typed = opened_form(player, page) | {"name": "Juno"}
    for number in range(roster.MOST_CHARACTERS_A_PLAYER):
        last = roster.enrol(campaign, "character", f"Clone {number}", {}, seat=seat)
    refused = player.post(page, typed)
    assert "cannot make another character" in refused.text
    assert not campaign.characters.filter(name="Juno").exists()
    last.revise(None, seat=None)
    player.post(page, posted_by(refused))
    assert campaign.characters.get(name="Juno").seat == seat


def test_a_sheet_cannot_be_given_to_a_player_who_left_meanwhile(gm, ada):
    typed = opened_form(gm, form_of(ada))
    ada.seat.delete()
    errors = gm.post(form_of(ada), typed).context["form"].errors
    assert errors == {"seat": ["That player has left the campaign."]}


def test_emptying_the_bin_deletes_only_the_old_pictures_that_nothing_shows(
    campaign, gm, ada, django_capture_on_commit_callbacks
):
    uses = ("sheet", "handout", "map", "opening", "undo", "binned", "replaced", "fresh")
    kept = {use: Picture.objects.keep(campaign, prepare(png().read())) for use in uses}
    campaign.pictures.exclude(pk=kept["fresh"].pk).update(created=timezone.now() - timedelta(days=2))
    ada.revise(None, picture=kept["opening"].url)
    draft = put_on_table(draft_of(campaign))
    ada.revise(None, picture=kept["sheet"].url)
    for picture in (kept["undo"].url, ""):
        direct(draft, "edit_unit", unit="raider", picture=picture)
    campaign.handouts.create(name="Chart", picture=kept["handout"].url)
    campaign.handouts.create(name="Old", picture=kept["binned"].url, binned=timezone.now())
    laid = LaidPicture(kept["map"].url, (0, 0), (9, 0), (4, 8))
    Map.objects.add(campaign, "Yard", replace(blank(3, 3), picture=laid))
    assert "2 pictures that nothing outside the bin shows" in gm.get(reverse("bin", args=[campaign.pk])).text
    with django_capture_on_commit_callbacks(execute=True):
        gm.post(reverse("empty_bin", args=[campaign.pk]))
    assert [use for use in uses if not kept[use].path.exists()] == ["binned", "replaced"]


def test_a_long_name_is_cut_only_to_make_room_for_a_number(db):
    campaign = new_campaign("swn")
    names = [roster.enrol(campaign, "opponent", "x" * 80, {}).name for _ in range(3)]
    assert names == ["x" * 80, "x" * 76, "x" * 76 + " 2"]


def test_the_form_refuses_a_new_figure_past_a_limit_and_keeps_a_stored_one(db):
    campaign = new_campaign("lancer")
    entry = roster.enrol(campaign, "character", "Comet", {"speed": 90})
    lobby.open_lobby(campaign)
    gm, page = signed_in(campaign.owner), form_of(entry)
    refused = gm.post(page, with_sheet(opened_form(gm, page), speed=91))
    assert refused.status_code == 200
    refusal = refused.context["form"].script_data["refusal"]
    assert refusal == "sheet.speed: The limit for one move is 60 hexes, and this is 91."
    gm.post(page, with_sheet(opened_form(gm, page), armor=2))
    assert (saved(entry).values["speed"], entry.values["armor"]) == (90, 2)
    assert in_lobby(campaign)["Comet"].sheet.armor == 2
