import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connections
from django.test import Client
from django.urls import reverse

from combat.engine.commands import GM
from combat.engine.storage.encoding import encode_state
from combat.projection.replays import ReplayBuilder
from combat.service import CommitLog, submit
from tests.support.campaigns import direct, draft_of, holding, new_campaign
from tests.support.servers import boot_of
from tests.support.services import PATIENCE
from vtt.play import encounters
from vtt.replays import stored


@pytest.fixture
def fight(campaign):
    return begun(campaign)


def begun(campaign):
    fight = encounters.put_on_table(draft_of(campaign, "Ada"))
    say(fight, GM, "Welcome")
    return fight


def say(fight, actor, text, **fields):
    assert submit(fight.encounter_id, actor, {"do": "say", "text": text, **fields}, text) is None


def page(link, fight, part=""):
    return f"{link.get_absolute_url()}replays/{fight.encounter.uid.hex}/{part}"


def replay_of(link, fight, **query):
    return Client().get(page(link, fight, "reel/"), query).json()


def sentences(replay):
    return [
        "".join(span["text"] for span in line["spans"]) for step in replay["steps"] for line in step["log"]
    ]


def test_the_gms_secret_work_leaves_no_trace_in_a_replay_or_its_log(db):
    def sent(has_secrets):
        campaign = new_campaign()
        fight, player = begun(campaign), campaign.seats.create(name="Pat", key="pat")
        if has_secrets:
            direct(fight, "add_units", units=[{"id": "lurker", "at": [6, 4], "hidden": True}])
            direct(fight, "edit_unit", unit="raider", notes="A traitor", secret_name="Zed")
            say(fight, GM, "/gmroll d20")
        say(fight, GM, "Ready?")
        links = (campaign.first_gm_seat, player, campaign.spectator_links.create(lifts_fog=True))
        return [
            [Client().get(page(link, fight, part)).content for part in ("reel/", "log/")] for link in links
        ]

    (gm, *others), (gm_with_secrets, *others_with_secrets) = sent(False), sent(True)
    assert others == others_with_secrets
    assert all(b"Ready?" in content for contents in others for content in contents)
    assert b"Zed" in gm_with_secrets[0]
    assert b"Zed" not in gm[0]


def test_a_whisper_is_replayed_to_its_own_seats_alone(campaign, fight):
    pat, quin = (campaign.seats.create(name=name) for name in ("Pat", "Quin"))
    say(fight, pat.actor, "Psst", to=["gm"])
    links = (campaign.first_gm_seat, pat, quin, campaign.spectator_links.create())
    assert ["Psst" in sentences(replay_of(link, fight)) for link in links] == [True, True, False, False]
    assert "Psst" not in sentences(replay_of(campaign.first_gm_seat, fight, **{"as": "players"}))


def test_a_running_fights_replay_grows(campaign, fight):
    before = replay_of(campaign.first_gm_seat, fight)
    say(fight, GM, "More")
    assert sentences(replay_of(campaign.first_gm_seat, fight)) == [*sentences(before), "More"]


def test_a_link_to_a_secret_moment_opens_on_the_last_one_that_its_reader_knows(campaign, fight):
    direct(fight, "edit_unit", unit="raider", notes="A traitor")
    say(fight, GM, "Later")
    secret, watcher = (
        replay_of(campaign.first_gm_seat, fight)["steps"][2]["key"],
        campaign.spectator_links.create(),
    )
    assert replay_of(campaign.first_gm_seat, fight, at=secret)["start"] == 2
    assert replay_of(watcher, fight, at=secret)["start"] == 1
    assert replay_of(watcher, fight, at="nothing\0")["start"] is None


def test_a_seats_shared_link_holds_no_token_and_leads_each_member_to_their_own(campaign, fight):
    share = boot_of(Client().get(page(campaign.first_gm_seat, fight)).text)["share"]
    assert campaign.first_gm_seat.token not in share
    for link in (campaign.seats.create(name="Pat"), campaign.spectator_links.create()):
        assert holding(link).get(share, {"at": "abc"}).url == page(link, fight, "?at=abc")
    assert Client().get(share).status_code == 404


def test_drafts_and_binned_fights_have_no_replay(campaign, fight):
    player, draft = campaign.seats.create(name="Pat"), campaign.encounters.get(is_draft=True)
    listing = f"{player.get_absolute_url()}replays/"
    assert page(player, fight) in Client().get(listing).text
    fight.revise(None, binned=fight.encounter.created)
    assert "No fights yet" in Client().get(listing).text
    addresses = [page(player, each, part) for each in (draft, fight) for part in ("", "reel/", "log/")]
    assert {Client().get(address).status_code for address in addresses} == {404}


def test_the_logs_file_name_is_safe_whatever_the_fight_is_called(campaign):
    draft = draft_of(campaign)
    draft.revise(None, name='../Café "x"\r\nSet-Cookie: a')
    response = Client().get(page(campaign.first_gm_seat, encounters.put_on_table(draft), "log/"))
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''caf%C3%A9-x-set-cookie-a.md"


def test_a_fork_plays_on_from_the_very_moment_and_leaves_the_old_fight_alone(campaign, gm, fight):
    direct(fight, "start_combat")
    direct(fight, "damage", units=["raider"], amount="3")
    moment = CommitLog(fight.encounter_id).head
    direct(fight, "end_combat")
    gm.post(reverse("fork", args=[campaign.pk, fight.pk]), {"at": moment.key})
    campaign.refresh_from_db()
    fork = campaign.encounters.get(encounter=campaign.current)
    then, now = (json.loads(encode_state(each)) for each in (moment.state, encounters.state_of(fork)))
    assert now["units"]["ada"]["baseline"]["hp"] == 10
    now["units"]["ada"]["baseline"] = None
    assert now == then | {"name": "Ford (fork)", "undo": None}
    assert submit(fork.encounter_id, GM, {"do": "undo"}) == "There is nothing to undo."
    direct(fork, "end_turn")
    assert encounters.state_of(fight).phase == "ended"


def test_a_fork_can_be_kept_out_of_sight_as_a_draft(campaign, gm, fight):
    address = reverse("fork", args=[campaign.pk, fight.pk])
    assert gm.post(address, {"at": "unknown\0"}).status_code == 400
    gm.post(address, {"at": "opening", "draft": "1"})
    campaign.refresh_from_db()
    assert campaign.encounters.get(name="Ford (fork)").is_draft
    assert campaign.current == fight.encounter


def test_a_long_replay_reports_its_progress_and_ends_the_same(campaign, fight, monkeypatch):
    for number in range(8):
        say(fight, GM, f"Line {number}")
    monkeypatch.setattr(stored, "_SLICE_SECONDS", 0)
    address, percents = page(campaign.first_gm_seat, fight, "reel/"), []
    while (response := Client().get(address, {"progress": ""})).status_code == 202:
        percents.append(response.json()["percent"])
    assert len(percents) > 5
    assert percents == sorted(set(percents))
    assert percents[-1] < 100
    assert response.json() == replay_of(campaign.seats.create(name="Second", role="gm"), fight)


@pytest.mark.django_db(transaction=True)
def test_a_replay_that_is_being_built_holds_up_no_finished_one_and_no_other_campaign(monkeypatch):
    (slow, finished), other = [begun(busy := new_campaign()), begun(busy)], begun(new_campaign())
    stored.stored_replay(finished.encounter, GM)
    is_building, may_finish, record = Event(), Event(), ReplayBuilder.record

    def record_slowly(builder, *commit):
        if not is_building.is_set():
            is_building.set()
            assert may_finish.wait(PATIENCE), "The others waited for this replay."
        record(builder, *commit)

    monkeypatch.setattr(ReplayBuilder, "record", record_slowly)
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(stored.stored_replay, slow.encounter, GM)
        pool.submit(connections.close_all)
        is_building.wait()
        assert all(stored.stored_replay(each.encounter, GM).steps for each in (finished, other))
        may_finish.set()
        assert building.result().steps
