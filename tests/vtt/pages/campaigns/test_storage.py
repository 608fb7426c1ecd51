"""Quotas, and what is and is not stored."""

import json

import pytest
from django.urls import reverse
from django.utils import timezone

from combat.engine.commands import GM
from combat.models import Commit
from combat.service import SNAPSHOT_EVERY, CommitLog, submit
from tests.support.archives import archive_of
from tests.support.campaigns import (
    direct,
    draft_of,
    form_of,
    holding,
    new_campaign,
    opened_form,
    png,
    posted_by,
    with_sheet,
)
from tests.support.uploads import confirm, imported, upload
from tests.vtt.formats.test_megamek import FORD
from vtt.campaigns.models import Campaign
from vtt.play import encounters, roster

NEW_MAP = {"kind": "picture", "columns": 9, "rows": 9, "orientation": "flat", "metres_per_hex": 2}


@pytest.fixture(autouse=True)
def files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: list(tmp_path.glob("*/*"))


@pytest.fixture
def ada(campaign):
    return roster.enrol(campaign, "character", "Ada", {"hp": 9}, seat=campaign.seats.create(name="Pat"))


def own_page(entry):
    return reverse("own_sheet", args=[entry.seat.token, entry.pk])


def posted(client, page, **typed):
    return client.post(page, opened_form(client, page) | typed)


@pytest.mark.parametrize("cause", ["no name", "handout", "binned", "clash", "map"])
def test_nothing_is_kept_from_a_refused_form(campaign, gm, ada, files, cause):
    client, page = (holding(ada.seat), own_page(ada)) if cause == "no name" else (gm, form_of(ada))
    if cause == "handout":
        page = reverse("new_handout", args=[campaign.pk])
    typed = opened_form(client, page) | {
        "name": "" if cause in ("no name", "handout") else "Mine",
        "upload": png(),
    }
    if cause in ("binned", "clash"):
        ada.revise(None, **{"binned": timezone.now()} if cause == "binned" else {"name": "Theirs"})
    elif cause == "map":
        page, typed = reverse("new_map", args=[campaign.pk]), NEW_MAP | {"rows": 0, "picture": png()}
    refused = client.post(page, typed)
    assert (refused.status_code, campaign.pictures.count(), files()) == (200, 0, [])
    assert not posted_by(refused).get("picture")


def test_a_player_stops_at_their_quota_until_the_gm_empties_the_bin(
    campaign, gm, ada, settings, files, django_capture_on_commit_callbacks
):
    player = holding(ada.seat)
    posted(player, own_page(ada), upload=png())
    size = sum(path.stat().st_size for path in files())
    settings.SEAT_QUOTA = len(ada.sheet) + 3 * size + 100
    responses = [posted(player, own_page(ada), upload=png()) for _ in range(3)]
    assert [each.status_code for each in responses] == [302, 302, 200]
    assert "There is no room: you have used" in responses[-1].text
    page = gm.get(reverse("storage", args=[campaign.pk]))
    assert page.context["players"] == [(ada.seat, len(ada.sheet) + 3 * size)]
    assert (dict(page.context["kinds"])["Pictures"], page.context["in_bin"]) == (3 * size, 2 * size)
    assert posted(gm, form_of(ada), upload=png()).status_code == 302
    with django_capture_on_commit_callbacks(execute=True):
        gm.post(reverse("empty_bin", args=[campaign.pk]))
    assert sum(path.stat().st_size for path in files()) == size
    assert posted(player, own_page(ada), upload=png()).status_code == 302


def test_a_full_campaign_takes_nothing_new_and_says_why(campaign, gm, ada, settings, files):
    (ford,) = imported(gm, campaign, {"ford.board": FORD})
    settings.CAMPAIGN_QUOTA = 100
    waiting = confirm(gm, upload(gm, campaign, {"ford.board": FORD}))
    responses = [
        waiting,
        posted(holding(ada.seat), own_page(ada), upload=png()),
        posted(gm, reverse("new_sheet", args=[campaign.pk, "opponent"]), name="Raider"),
        posted(gm, reverse("new_handout", args=[campaign.pk]), name="Chart", upload=png()),
        gm.post(reverse("new_map", args=[campaign.pk]), NEW_MAP | {"picture": png()}),
        gm.post(reverse("map_picture", args=[campaign.pk]), {"picture": png()}),
        gm.post(reverse("map_duplicate", args=[campaign.pk, ford.pk]), follow=True),
        gm.post(reverse("duplicate_sheet", args=[campaign.pk, ada.pk]), follow=True),
    ]
    assert ["There is no room: this campaign has used" in each.text for each in responses] == [True] * 8
    assert (campaign.maps.count(), campaign.roster.count(), campaign.handouts.count(), files()) == (
        1,
        1,
        0,
        [],
    )
    settings.CAMPAIGN_QUOTA = 10**6
    assert confirm(gm, waiting).context["result"].saved


def test_a_full_campaign_still_opens_plays_and_restores(campaign, gm, ada, settings):
    posted(gm, reverse("new_handout", args=[campaign.pk]), name="Chart", upload=png())
    draft, chart = draft_of(campaign), [campaign.pk, "handout", campaign.handouts.get().pk]
    settings.CAMPAIGN_QUOTA = settings.SEAT_QUOTA = 1
    player = holding(ada.seat)
    assert (
        player.post(own_page(ada), with_sheet(opened_form(player, own_page(ada)), max_hp=12)).status_code
        == 302
    )
    gm.post(reverse("put_on_table", args=[campaign.pk, draft.pk]))
    direct(campaign.encounters.get(is_draft=False), "start_combat")
    for step in ("discard", "restore"):
        gm.post(reverse(step, args=chart))
    (saved,) = imported(gm, campaign, {"archive.zip": archive_of(campaign)})
    copy = Campaign.objects.get(pk=saved.pk)
    assert gm.get(copy.handouts.not_binned().get().picture).status_code == 200


def test_deleting_the_largest_thing_and_emptying_the_bin_frees_what_the_page_said(campaign, gm, files):
    def page():
        return gm.get(reverse("storage", args=[campaign.pk])).context

    posted(gm, reverse("new_handout", args=[campaign.pk]), name="Note", text="Short")
    gm.post(reverse("new_map", args=[campaign.pk]), NEW_MAP | {"name": "Yard", "picture": png()})
    (yard, _, size), _ = page()["largest"]
    assert size == len(campaign.maps.get().layout) + sum(path.stat().st_size for path in files())
    gm.post(reverse("discard", args=[campaign.pk, yard.kind, yard.pk]))
    assert (page()["used"], page()["in_bin"]) == (size + 5, size)
    gm.post(reverse("empty_bin", args=[campaign.pk]))
    assert page()["used"] == 5


def test_a_fights_history_counts(campaign, gm):
    fight = encounters.put_on_table(draft_of(campaign))
    before = gm.get(reverse("storage", args=[campaign.pk])).context["used"]
    direct(fight, "say", text="x" * 500)
    assert 500 < gm.get(reverse("storage", args=[campaign.pk])).context["used"] - before < 2000


def large_sheet(count=40, **first):
    features = [{"name": f"System {number}", "text": f"{number} words. " * 50} for number in range(count)]
    return {"features": [features[0] | first, *features[1:]]}


def test_one_word_changed_on_a_large_sheet_stores_little_more_than_that_word(db):
    campaign = new_campaign("lancer")
    entry = roster.enrol(campaign, "character", "Ada", large_sheet(), seat=campaign.seats.create(name="Pat"))
    player, known = holding(entry.seat), list(Commit.objects.values_list("pk", flat=True))
    typed = opened_form(player, own_page(entry))
    features = json.loads(typed["sheet"])["features"]
    features[7]["name"] = "Renamed"
    assert player.post(own_page(entry), with_sheet(typed, features=features)).status_code == 302
    stored = Commit.objects.exclude(pk__in=known).values_list("command", "change", "snapshot", "entries")
    assert len(entry.sheet) > 20_000
    assert sum(len(text) for row in stored for text in row) < 1500
    campaign.refresh_from_db()
    assert CommitLog(campaign.lobby_id).head.state.units[entry.source].sheet.features[7].name == "Renamed"


def test_a_list_that_grows_shrinks_and_changes_loads_as_it_was_at_every_moment(db):
    campaign = new_campaign("lancer")
    roster.enrol(campaign, "character", "Ada", large_sheet())
    fight = encounters.put_on_table(draft_of(campaign)).encounter_id
    log = CommitLog(fight)
    (unit,) = (key for key, each in log.head.state.units.items() if each.name == "Ada")
    states = {}
    for number in range(SNAPSHOT_EVERY + 2):
        features = large_sheet(30 + number * 7 % 13, name=f"Edit {number}")["features"][number % 3 :]
        sheet = {"features": features if number % 10 else []}
        assert log.submit(GM, str(number), {"do": "edit_unit", "unit": unit, "sheet": sheet}) is None
        states[log.head.number] = log.head.state
    assert {number: CommitLog(fight).moment(number).state for number in states} == states
    assert submit(fight, GM, {"do": "undo"}) is None
    assert CommitLog(fight).head.state.units == states[max(states) - 1].units
