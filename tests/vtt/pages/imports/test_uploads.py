from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from combat.scenarios.errors import BadInput
from tests.support.campaigns import holding, new_campaign, signed_in
from tests.support.jobs import run_jobs
from tests.support.uploads import confirm, imported, upload
from tests.vtt.formats.mapfiles import cellar, tiled_files
from tests.vtt.formats.test_foundry import character
from tests.vtt.formats.test_megamek import FORD
from vtt.formats import limits
from vtt.formats.parsed import ParsedUnit
from vtt.imports import saving
from vtt.imports.models import Transfer
from vtt.jobs.supervisor import clean_up_jobs
from vtt.maps.models import Picture


def test_a_preview_saves_nothing_and_confirming_saves_the_map_as_answered(gm, campaign):
    page = upload(gm, campaign, tiled_files(), piece=100)
    assert "What does each tile mean?" in page.text
    assert not campaign.maps.exists()
    page = confirm(gm, page, {"0:tile-3": "woods"}, action="preview")
    assert "1 woods" in page.text
    assert not campaign.maps.exists()
    confirm(gm, page, {"0:@name": " Red\0 ford "})
    kept = campaign.maps.get()
    assert (kept.name, kept.board.cells[2, 0].terrain) == ("Red ford", "woods")
    assert gm.get(kept.board.picture.url).status_code == 200
    assert not Transfer.objects.get().path.exists()


def test_a_roster_and_a_map_import_together_and_a_skipped_file_is_not_counted(gm, campaign):
    files = {"foes.csv": "name,hp\nRaider,8\n", "ford.board": FORD, "notes.txt": "Thanks"}
    page = confirm(gm, upload(gm, campaign, files))
    assert (campaign.roster.get().name, campaign.maps.get().name) == ("Raider", "ford")
    assert "Not imported: notes.txt." in page.text
    assert "2 more" not in page.text


def test_confirming_twice_imports_once(gm, campaign):
    page = upload(gm, campaign, {"ford.board": FORD})
    gm.post(page.request["PATH_INFO"], {"action": "import"})
    confirm(gm, page)
    confirm(gm, page)
    assert campaign.maps.count() == 1


def test_one_of_several_can_be_left_out(gm, campaign):
    imported(gm, campaign, {"a.board": FORD, "b.board": FORD}, {"0:@take": "no"})
    assert [kept.name for kept in campaign.maps.all()] == ["b"]


def test_a_failure_while_saving_takes_back_everything(gm, campaign, monkeypatch, settings, tmp_path):
    def refuse(*_):
        raise BadInput("No room.")

    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(saving, "save_encounter", refuse)
    page = confirm(gm, upload(gm, campaign, {"cellar": cellar(), "duel": {"ruleset": "swn"}}))
    assert "No room." in page.text
    assert (campaign.maps.count(), Picture.objects.count(), list(tmp_path.glob("*/*"))) == (0, 0, [])


def test_cancelling_stops_the_work_and_forgets_the_files(gm, campaign, django_capture_on_commit_callbacks):
    address = upload(gm, campaign, {"ford.board": FORD}).request["PATH_INFO"]
    path = Transfer.objects.get().path
    gm.post(address, {"action": "import"})
    assert gm.get(f"{address}?progress").json()["status"] == "waiting"
    with django_capture_on_commit_callbacks(execute=True):
        gm.post(address, {"action": "cancel"})
    run_jobs()
    assert (campaign.maps.count(), path.exists(), gm.get(address).status_code) == (0, False, 404)


def test_names_from_files_stay_text(gm, campaign):
    for content in (FORD, ""):
        assert "<img src=x>" not in upload(gm, campaign, {"<img src=x>.board": content}).text


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        ([], "at least one"),
        ([["a", -1]], "at least one"),
        ([["a", limits.MAX_UPLOAD_BYTES + 1]], "at most 1,024 MB"),
        ([["a", 1]] * 2001, "Make a zip"),
    ],
)
def test_an_upload_past_a_limit_is_refused_before_it_is_sent(gm, campaign, listing, message):
    response = gm.post(reverse("imports", args=[campaign.pk]), listing, "application/json")
    assert message in response.json()["refused"]
    assert not Transfer.objects.exists()


@pytest.mark.parametrize(
    ("name", "start", "megabytes", "message"),
    [
        ("vast.zip", b'{"format": 0.3', 101, "vast.zip: the file is 101 MB; one may be at most 100 MB."),
        ("vast.tgz", b"\x1f\x8b", 201, "vast.tgz: the file is 201 MB; one may be at most 200 MB."),
        ("vast.tgz", b"\x1f\x8b", 199, None),
        ("vast.dd2vtt", b"PK\3\4", 1000, None),
    ],
)
def test_a_file_too_large_for_its_kind_is_refused_at_its_first_piece(
    gm, campaign, name, start, megabytes, message
):
    listing = [["small", 3], [name, megabytes * limits.MB]]
    address = gm.post(reverse("imports", args=[campaign.pk]), listing, "application/json").json()["address"]
    assert gm.put(f"{address}?at=0", b"abc" + start[:1]).json() == {}
    assert gm.put(f"{address}?at=4", start[1:].ljust(1000)).json().get("refused") == message
    assert Transfer.objects.exists() == (message is None)


def test_several_rosters_in_one_upload_share_no_name(gm, campaign):
    rows = f"name,hp\n{'R' * 80},5\n"
    saved = imported(gm, campaign, {"a.csv": rows, "b.csv": rows})
    assert [each.name for each in saved] == ["R" * 80, "R" * 78 + " 2"]
    assert {each.address for each in saved} == {entry.get_absolute_url() for entry in campaign.roster.all()}


def test_a_roster_is_made_ready_without_a_write_and_saved_in_one_statement(
    campaign, django_assert_num_queries
):
    intake = saving.RosterImport(campaign)
    with django_assert_num_queries(0):
        intake.add([ParsedUnit("Raider", {"hp": 8})] * 500)
    with CaptureQueriesContext(connection) as queries:
        intake.save()
    assert sum("INSERT" in query["sql"] for query in queries) == 1
    assert campaign.roster.latest("pk").name == "Raider 500"


def test_pieces_may_be_repeated_but_may_not_skip_or_overrun(gm, campaign):
    address = gm.post(reverse("imports", args=[campaign.pk]), [["a", 8]], "application/json").json()[
        "address"
    ]
    pieces = [
        ("4", b" 1 1"),
        ("x", b"size"),
        ("0", b"size 1 1 "),
        ("0", b"size"),
        ("0", b"size"),
        ("4", b" 1 1"),
        ("4", b" 1 1"),
    ]
    assert [gm.put(f"{address}?at={at}", piece).status_code for at, piece in pieces] == [400] * 3 + [200] * 4
    run_jobs()
    assert "1 flat-topped hex" in gm.get(address).text


def test_an_upload_is_for_its_campaigns_gms_or_whoever_began_it_on_the_front_page(gm, campaign):
    other = new_campaign(owner="other")
    stranger, player = signed_in(other.owner), holding(campaign.seats.create(name="Ada"))
    ours, own = (upload(gm, place, {"ford.board": FORD}) for place in (campaign, None))
    assert "Open a campaign, and import it there" in own.text
    for transfer in Transfer.objects.all():
        elsewhere = (
            reverse("transfer", args=[other.pk, transfer.token]),
            reverse("own_transfer", args=[transfer.token]),
        )
        for address in (transfer.get_absolute_url(), *elsewhere):
            assert {client.get(address).status_code for client in (stranger, player, Client())} <= {302, 404}
    assert (
        holding(campaign.seats.create(name="Cy", role="gm")).get(ours.request["PATH_INFO"]).status_code == 200
    )


def test_an_abandoned_upload_is_swept_away(gm, campaign, django_capture_on_commit_callbacks):
    upload(gm, campaign, {"ford.board": FORD})
    path = Transfer.objects.get().path
    clean_up_jobs()
    assert path.exists()
    Transfer.objects.update(created=timezone.now() - timedelta(days=2))
    with django_capture_on_commit_callbacks(execute=True):
        clean_up_jobs()
    assert not path.exists()


def test_a_unit_with_a_known_key_replaces_its_sheet_but_never_another_players(campaign):
    ada, bo = (campaign.seats.create(name=name) for name in ("Ada", "Bo"))
    for seat, hp in ((ada, 5), (bo, 6), (ada, 7), (bo, 8)):
        saving.save_units(campaign, [ParsedUnit("Vale", {"hp": hp}, key="vale")], seat)
    assert [(entry.name, entry.seat, entry.values["hp"]) for entry in campaign.characters] == [
        ("Vale", ada, 7),
        ("Vale 2", bo, 8),
    ]


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ([ParsedUnit("Good", {}), ParsedUnit("Bad", {"hp": "many"})], "^Bad: .*hp"),
        ([ParsedUnit("Extra", {}, "character")] * 101, "at most 100 characters"),
    ],
)
def test_units_are_saved_all_or_none(campaign, units, message):
    with pytest.raises(BadInput, match=message):
        saving.save_units(campaign, units)
    assert not campaign.roster.exists()


def test_a_foundry_actor_that_is_imported_again_updates_its_sheet(gm, campaign):
    actor = character()
    imported(gm, campaign, {"zoe.json": actor})
    actor["system"] |= {"level": {"value": 4, "exp": 12}, "health": {"value": 15, "max": 23}}
    imported(gm, campaign, {"zoe.json": actor})
    sheet = campaign.roster.get().values
    assert (sheet["level"], sheet["max_hp"], sheet["counters"][-1]["value"]) == (4, 23, 12)
