"""A mission with one of everything, as it is stored, archived, replayed and put in the bin."""

import msgspec
import pytest
from django.urls import reverse

from combat.service import CommitLog
from tests.support.archives import archive_of, brought_in
from tests.support.campaigns import direct, draft_of, holding, new_campaign, png, signed_in
from tests.support.missions import zone
from tests.vtt.formats.mapfiles import read_one
from vtt.imports.saving import room_needed
from vtt.maps.models import Picture
from vtt.maps.pictures import prepare
from vtt.play import encounters

every_game = pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])


@pytest.fixture(autouse=True)
def _uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def prepared(campaign):
    """Each of its secrets has "hush" in its words. Ada is at the far left, and sees only her neighbours."""
    draft, picture = draft_of(campaign, "Ada"), Picture.objects.keep(campaign, prepare(png()))
    direct(draft, "switch_lights", lighting="dark")
    sleeper = {"id": "hush-1", "name": "Hush sleeper", "at": [10, 2], "group": "hush", "dormant": True}
    direct(draft, "add_units", units=[sleeper, {"id": "hush-2", "name": "Hush lurker", "at": [10, 5]}])
    direct(draft, "set_lamp", at=[12, 0], radius=0, on=False)
    direct(draft, "set_pin", at=[0, 3], title="Hush pin", notes="Hush notes")
    direct(draft, "set_edge", at=[0, 3], direction=0, kind="secret_door", lock={"key": "Hush key"})
    direct(draft, "set_edge", at=[6, 3], direction=0, kind="window", material="glass")
    direct(draft, "configure", hazards=[{"name": "Hush gas", "damage": "1d6"}])
    direct(draft, "paint", hexes=[[8, 6]], cell={"terrain": "hazard", "hazard": "Hush gas"})
    direct(draft, "put_prop", prop={"name": "Hush key", "carrier": "raider", "hidden": True})
    direct(draft, "put_prop", prop={"name": "Lever", "carrier": "ada", "use": "Pull", "says": "Hush"})
    secret = {"id": "hush", "title": "Hush goal", "kind": "reach", "zones": ["hush-zone"], "secret": True}
    mission = {"name": "Salvage", "objectives": [{"id": "all", "kind": "destroy"}, secret]}
    direct(
        draft, "set_mission", mission=mission, zones=[zone("hush-zone", (9, 1)), zone("hush-trap", (9, 3))]
    )
    handout = {"kind": "handout", "name": "Hush letter", "picture": picture.url}
    events = [
        {"when": {"on": "entered", "zone": "hush-trap"}, "do": [handout]},
        {"when": {"on": "round_start", "round": 1}, "do": [{"kind": "say", "text": "A siren sounds."}]},
    ]
    direct(draft, "set_events", events=events)
    return draft


def fought(campaign):
    fight = encounters.put_on_table(prepared(campaign))
    direct(fight, "start_combat")
    direct(fight, "change_scenery", at=[6, 3], direction=0, change="break")
    direct(fight, "undo")
    direct(fight, "rule_objective", objective="hush", status="met")
    direct(fight, "end_combat")
    return fight


def history_of(encounter):
    commit_log = CommitLog(encounter.encounter_id)
    return [commit_log.moment(number).state for number in range(commit_log.head.number + 1)]


@every_game
def test_only_the_gms_replay_and_transcript_have_its_secrets(db, game):
    campaign = new_campaign(game)
    fight = fought(campaign)

    def sent_to(link):
        replay = f"{link.get_absolute_url()}replays/{fight.encounter.uid.hex}/"
        pages = (link.get_absolute_url(), replay, f"{replay}reel/", f"{replay}log/")
        client = holding(link)
        return "".join(client.get(page).content.decode() for page in pages).lower()

    assert all(word in sent_to(campaign.first_gm_seat) for word in ("hush goal", "hush notes", "secret_door"))
    for link in (campaign.seats.create(name="Pat", key="pat"), campaign.spectator_links.create()):
        sent = sent_to(link)
        assert [word in sent for word in ("a siren sounds", "hush", "secret_door")] == [True, False, False]


@every_game
def test_an_archive_holds_every_moment_with_the_handouts_picture(db, game):
    campaign = new_campaign(game)
    fought(campaign)
    copy = brought_in(signed_in(campaign.owner), archive_of(campaign))
    old, new = (each.pictures.get().url.encode() for each in (campaign, copy))
    for ours, theirs in zip(campaign.encounters.order_by("pk"), copy.encounters.order_by("pk"), strict=True):
        expected = msgspec.json.encode(history_of(ours)).replace(old, new)
        assert new in expected
        assert msgspec.json.encode(history_of(theirs)) == expected


def test_emptying_the_bin_keeps_a_handouts_picture_while_an_event_has_it(campaign, gm):
    draft = prepared(campaign)
    copy = encounters.duplicate(draft)
    for encounter, pictures_left in ((draft, 1), (copy, 0)):
        gm.post(reverse("discard", args=[campaign.pk, encounter.kind, encounter.pk]))
        gm.post(reverse("empty_bin", args=[campaign.pk]))
        assert campaign.pictures.count() == pictures_left


def test_a_scenario_files_handouts_count_towards_the_quota():
    letter = {"kind": "handout", "name": "Letter", "text": "x" * 20_000}
    file = {"ruleset": "swn", "events": [{"when": {"on": "round_start", "round": 2}, "do": [letter]}]}
    assert room_needed(read_one({"raid.json": file})) > 20_000
