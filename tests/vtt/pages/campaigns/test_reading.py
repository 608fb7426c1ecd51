import pytest
from django.test import Client
from django.urls import reverse

from combat.models import Commit
from tests.support.campaigns import (
    direct,
    draft_of,
    form_of,
    holding,
    new_campaign,
    opened_form,
    signed_in,
    with_sheet,
)
from vtt.campaigns.models import RosterEntry
from vtt.play import characters, encounters, lobby, roster

PURSE = {"counters": [{"name": "Credits", "most": None, "value": 100}], "gear": [{"name": "Rope"}]}


@pytest.fixture
def ada(campaign):
    return roster.enrol(campaign, "character", "Ada", PURSE, seat=campaign.seats.create(name="Ann"))


def send(entry, change, seat=None, **fields):
    address = reverse("change_sheet", args=[(seat or entry.seat).token, entry.pk])
    return Client().post(address, {"change": change} | fields, content_type="application/json").json()


def now(entry):
    return characters.current_sheet(RosterEntry.objects.get(pk=entry.pk))


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_a_player_keeps_gear_counters_and_notes(db, game):
    campaign = new_campaign(game)
    ada = roster.enrol(campaign, "character", "Ada", PURSE, seat=campaign.seats.create(name="Ann"))
    send(ada, "add", list="gear", name=" Spare  cell ", count=3)
    send(ada, "note", item="Spare cell", was="", text="Type A")
    send(ada, "remove", list="gear", name="rope")
    send(ada, "add", list="counters", name="XP", count=0)
    send(ada, "count", list="counters", name="Credits", by=2_000_000)
    assert send(ada, "note", was="", text="<b>Mine</b>") == {
        "refused": None,
        "belongings": {
            "counters": [
                {"name": "Credits", "value": 2_000_100, "most": None},
                {"name": "XP", "value": 0, "most": None},
            ],
            "gear": [{"name": "Spare cell", "count": 3, "note": "Type A"}],
            "notes": "<b>Mine</b>",
            "notes_readers": "player",
        },
    }
    assert ada.history.filter(reason="Changed on the sheet", author="Ann").count() == 6


def test_two_editors_add_up_and_an_open_form_undoes_neither(campaign, gm, ada):
    form = opened_form(gm, form_of(ada))
    send(ada, "count", list="counters", name="Credits", by=-30)
    send(ada, "count", campaign.first_gm_seat, list="counters", name="Credits", by=500)
    assert gm.post(form_of(ada), with_sheet(form, attack_bonus=2)).status_code == 302
    assert (now(ada).counters[0].now, now(ada).attack_bonus) == (570, 2)


def test_notes_that_someone_else_has_changed_are_not_replaced_unseen(campaign, ada):
    send(ada, "note", campaign.first_gm_seat, was="", text="The GM's")
    answer = send(ada, "note", was="", text="Ann's")
    assert "Someone else has just changed this" in answer["refused"]
    assert answer["belongings"]["notes"] == "The GM's"
    assert [send(ada, "note", was="The GM's", text="Ann's")["refused"] for _ in "12"] == [None, None]


@pytest.mark.parametrize(
    ("change", "fields", "cause"),
    [
        ("add", {"list": "gear", "name": "ROPE", "count": 1}, "ROPE is listed already"),
        ("add", {"list": "gear", "name": " ", "count": 1}, "Give it a name"),
        ("add", {"list": "gear", "name": "Sand", "count": 10**7}, "Sand can be 1,000,000 at most"),
        ("count", {"list": "counters", "name": "Credits", "by": -101}, "Credits is at 100, so 101 cannot"),
        ("count", {"list": "gear", "name": "Lamp", "by": 1}, "Lamp is no longer on this sheet"),
        ("note", {"item": "Rope", "was": "", "text": "x" * 401}, "Too long: the limit is 400"),
        ("note", {"was": "", "text": "\0"}, "Null characters"),
    ],
)
def test_a_refused_change_names_its_cause_and_stores_nothing(ada, change, fields, cause):
    before = now(ada)
    assert send(ada, change, **fields)["refused"].startswith(cause)
    assert now(ada) == before


def test_a_change_during_a_fight_reaches_the_token_and_outlasts_an_undo(campaign, gm, ada):
    fight = encounters.put_on_table(draft_of(campaign))
    token = gm.get(ada.get_absolute_url()).context["page"]["unit"]
    direct(fight, "damage", units=[token], amount="3")
    send(ada, "count", list="counters", name="Credits", by=5)
    assert (now(ada).hp, now(ada).counters[0].now) == (7, 105)
    direct(fight, "undo", token=encounters.state_of(fight).undo.token)
    assert (now(ada).hp, now(ada).counters[0].now) == (10, 105)
    assert b"changes the token too" in gm.get(form_of(ada)).content


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_an_opponents_page_shows_its_sheet_without_a_socket(db, game):
    campaign = new_campaign(game)
    raider = roster.enrol(campaign, "opponent", "Raider", {"notes": "Flees"}, notes="A spy")
    response = signed_in(campaign.owner).get(raider.get_absolute_url())
    assert (response.context["boot"], b"A spy" in response.content) == (None, True)
    assert response.context["page"]["sheet"]["belongings"]["notes_readers"] == "gm"


def test_save_and_cancel_lead_back_to_where_the_sheet_was_read(campaign, gm, ada):
    own, table = reverse("own_sheet", args=[ada.seat.token, ada.pk]), ada.seat.get_absolute_url()
    for client, address, back in (
        (gm, form_of(ada), ada.get_absolute_url()),
        (gm, f"{form_of(ada)}?unit=a+b&pin={'f' * 32}", f"/{'f' * 32}/#sheet=a+b"),
        (holding(ada.seat), own, f"{table}#sheet={ada.source}"),
        (holding(ada.seat), f"{own}?unit=u1&pin=junk", f"{table}#sheet=u1"),
    ):
        assert client.get(address).context["back"].endswith(back)
        assert client.post(address, opened_form(client, address)).url.endswith(back)


def test_the_log_that_the_whole_party_is_sent_never_quotes_a_players_notes(campaign, ada):
    lobby.open_lobby(campaign)
    send(ada, "note", was="", text="I am the traitor")
    fight = encounters.put_on_table(draft_of(campaign))
    direct(fight, "edit_unit", unit="ada", sheet={"notes": "Still the traitor"})
    logged = " ".join(Commit.objects.values_list("entries", flat=True))
    assert "notes" in logged
    assert "traitor" not in logged
